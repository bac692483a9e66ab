#!/usr/bin/env bash
# Runs a failing model_test under Bazel itself, and checks what it leaves. No Bazel test can do that.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

fail() {
  echo "$0: $1" >&2
  exit 1
}

status=0
./bazelw test --test_output=summary "$@" //tests/report:failures || status=$?
((status == 3)) || fail "Bazel's status is $status, not that of a failed test"

logs=bazel-testlogs/tests/report/failures
finding='main waits to lock accounts[1].mutex, held by T1'
for file in test.log test.xml test.outputs/outputs.zip; do
  zcat --force "$logs/$file" | grep --count --fixed-strings "$finding" >/dev/null ||
    fail "$file lacks the report"
done
grep --quiet '<failure type="deadlock"' "$logs/test.xml" || fail "test.xml is not the model's own"

replayed=$(bash -c "$(tail -n 1 "$logs/test.log")" || true)
[[ $replayed == *"replayed)"*"$finding"* ]] || fail "the log's last line does not replay it"
echo "$0: passed. //tests/report:failures fails on purpose."
