#!/usr/bin/env bash
# Usage: mutants_test.sh MODEL NAME:SCENARIO...
# Passes if each scenario conforms without its mutant, and the monitor rejects it with it.
set -uo pipefail

model=$1
shift
rejection='"(conformance: [^"]*)"'
status=0
number=0
for mutant in "$@"; do
  number=$((number + 1))
  name=${mutant%:*}
  scenario=${mutant#*:}
  if ! report=$("$model" --jobs=1 --scenario="$scenario:0"); then
    echo "FAILED: $scenario does not conform even without $name: $report"
    status=1
  elif [[ $("$model" --jobs=1 --json --scenario="$scenario:$number") =~ $rejection ]]; then
    echo "$name: ${BASH_REMATCH[1]}"
  else
    echo "FAILED: the monitor did not reject $name. Is its text still in the header?"
    status=1
  fi
done
exit "$status"
