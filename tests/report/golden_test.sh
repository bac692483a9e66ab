#!/usr/bin/env bash
# Compares the report of each scenario in failures.cc with its file in golden/. To rewrite the files:
#
#   ./bazelw run //tests/report:golden_test -- --update
#
# A new scenario starts with an empty file.
set -euo pipefail
export LC_ALL=C.UTF-8

# Leaves out what depends on how the search is tuned.
report_of() {
  { tests/report/failures --jobs 1 --scenario "$1" || echo "exit status $?"; } |
    sed -E '1s/[0-9]+ states?, [0-9.]+ s/STATES, TIME/; s/(--schedule v2:[^:]*):.*/\1:.../'
}

status=0
for golden in tests/report/golden/*.txt; do
  report=$(report_of "$(basename "$golden" .txt)")
  if [[ ${1-} == --update ]]; then
    echo "$report" >"$BUILD_WORKSPACE_DIRECTORY/$golden"
  elif ! diff --text --unified "$golden" - <<<"$report"; then
    echo "If that change is right: ./bazelw run //tests/report:golden_test -- --update"
    status=1
  fi
  if tail -n +2 <<<"$report" | grep -E '^.{101}'; then
    echo "$golden: that line is wider than 100 characters"
    status=1
  fi
done
exit "$status"
