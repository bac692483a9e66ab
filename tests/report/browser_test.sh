#!/usr/bin/env bash
# Opens the page of a few failures in headless Chromium, and runs browser_checks.js inside it. The
# test's undeclared outputs have a screenshot of each.
set -euo pipefail
export HOME=$TEST_TMPDIR

browse() {
  local as_root=()
  ((EUID != 0)) || as_root=(--no-sandbox)
  "${CHROMIUM:-chromium}" --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update "${as_root[@]}" \
    --user-data-dir="$(mktemp -d -p "$TEST_TMPDIR")" --window-size=1400,800 "$@"
}

status=0
for scenario in deadlock livelock many_threads markup verified; do
  page=$TEST_TMPDIR/$scenario.html
  tests/report/failures --jobs 1 --scenario "$scenario" --html "$page" >/dev/null || (($? == 1))
  echo "<script>$(<tests/report/browser_checks.js)</script>" >>"$page"
  dom=$(browse --screenshot="$TEST_UNDECLARED_OUTPUTS_DIR/$scenario.png" --dump-dom "file://$page")
  result=$(sed -n 's/.*<body data-result="\([^"]*\)".*/\1/p' <<<"$dom")
  echo "$scenario: ${result:-the checks did not run}"
  [[ $result == passed ]] || status=1
done
exit "$status"
