#!/usr/bin/env bash
# Keeps the generated blocks of the manual's pages true. Runs from the root of the runfiles.
#
#   pages.sh regenerate PAGE...   rewrites the pages in the workspace
#   pages.sh test PAGE...         fails if a page is stale, or an answer gets the wrong verdict
#
# Two kinds of block are generated:
#   a `console` block whose first line is "$ bazel-bin/poolproof ...", which gets that output;
#   the block after "<!-- excerpt: FILE TEXT -->", which gets the definition that starts with TEXT.
set -euo pipefail

readonly POOLPROOF=$PWD/poolproof

fail() {
  echo "$1" >&2
  exit 1
}

# From the line that starts with the text to the bracket that closes at the same indentation.
excerpt() {
  awk -v text="$2" '
    !inside { match($0, /^ */); indent = RLENGTH; inside = index($0, text) == indent + 1 }
    inside { line = substr($0, indent + 1); print line }
    inside && line ~ /^[})]/ { closed = 1; exit }
    END { if (!closed) { print FILENAME " has no " text >"/dev/stderr"; exit 1 } }
  ' "$1"
}

# Finding a bug is as good an output as finding none. The state count, the time and the replay
# command change with the search, not with the lesson.
lasting_output() {
  { "$POOLPROOF" "$@" </dev/null || (($? == 1)); } |
    sed -Ez 's/ \([0-9]+ states?, [0-9.]+ s\)//; s/\nTo replay it:.*//'
}

render() {
  local line words
  while IFS= read -r line; do
    printf '%s\n' "$line"
    if [[ $line =~ ^'<!-- excerpt: '([^ ]+)\ (.+)' -->'$ ]]; then
      IFS= read -r line
      printf '%s\n' "$line"
      excerpt "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
    elif [[ $line == '$ bazel-bin/poolproof '* ]]; then
      read -ra words <<<"$line"
      lasting_output "${words[@]:2}"
    else
      continue
    fi
    while IFS= read -r line && [[ $line != '```' ]]; do :; done
    echo '```'
  done <"$1"
}

# Applies the answer, and expects the checker's exit status.
check_answer() {
  local answer=docs/guide/solutions/$1.patch program=$2 expected=$3 status=0
  patch --strip=1 --input="$answer"
  "$POOLPROOF" check --jobs 1 "$program" || status=$?
  ((status == expected)) || fail "With $answer the checker exits with $status, not $expected."
}

# Does each exercise as a reader would, in a fresh copy of the guide.
check_exercises() {
  local program lesson
  for program in docs/guide/*.cc; do
    lesson=$(basename "$program" .cc)
    grep -qxF "bazel-bin/poolproof check $program" docs/guide/*.md || fail "$program has no exercise."
    mkdir -p "$scratch/$lesson/docs"
    cp -RL --no-preserve=mode docs/guide "$scratch/$lesson/docs"
    (
      cd "$scratch/$lesson"
      check_answer "$lesson" "$program" 0
      [[ ! -e docs/guide/solutions/$lesson-broken.patch ]] || check_answer "$lesson-broken" "$program" 1
    )
  done
}

mode=${1:?regenerate or test}
shift
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

for page; do
  render "$page" >"$scratch/page"
  if [[ $mode == regenerate ]]; then
    cat "$scratch/page" >"${BUILD_WORKSPACE_DIRECTORY:?use bazel run}/$page"
  elif ! diff -u "$page" "$scratch/page"; then
    fail "$page is stale. Run: ./bazelw run //docs/guide:regenerate"
  fi
done
[[ $mode == regenerate ]] || check_exercises
