#!/usr/bin/env bash
# Usage: explain_test.sh EXPLAIN
set -uo pipefail

explain=$1
status=0

# Usage: expect EXIT_CODE PATTERN ARGUMENT...
expect() {
  local output
  output=$("$explain" "${@:3}" 2>&1)
  if [[ $? != "$1" ]] || ! grep -Eq -- "$2" <<<"$output"; then
    echo "FAILED: explain ${*:3} should exit with $1 and print /$2/. It printed: $output"
    status=1
  fi
}

expect 0 '^wants-max: lose the race +[. ]+ Crew::ReserveSlot$'
expect 1 '^no-lost-task fails' executor --drop queue-has-worker
expect 1 '^retrying: enqueue +\.+X' blind-retry
expect 2 'there is no invariant .fifo.' queue --drop fifo
expect 2 'stack not in' stack
expect 2 'requires system' --drop slots-accounted
exit "$status"
