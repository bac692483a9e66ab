#!/usr/bin/env bash
# Checks the format of every file under the given paths, or of the whole project, and lints it.
#
#   [JOBS=N] tools/lint.sh [PATH...]
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=tools/install.sh
source "$root/tools/install.sh"

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# Prints the files in scope whose paths match a regular expression.
matching() {
  grep -E "$1" "$scratch/files" || true
}

list_files() {
  local file
  for file; do
    [[ -e $file ]] || refuse "$file does not exist."
  done
  git -c core.quotePath=false ls-files --full-name --cached --others --exclude-standard "${@:-$root}" |
    while read -r file; do
      [[ ! -f $root/$file ]] || echo "$file"
    done
}

# A header is linted with the sources that include it, and alone if its folder has none.
translation_units() {
  local header
  matching '\.cc$'
  matching '\.h$' | while read -r header; do
    [[ $header == */overlay/* ]] || compgen -G "${header%/*}/*.cc" >/dev/null || echo "$header"
  done
}

# Prints a line "FILE FLAG..." for each case: the flags with which tests/cases_test.cc first checks it.
case_flags() {
  local file
  matching '^tests/cases/.*\.cc$' | while read -r file; do
    sed -En 's,^// flags: ,,p; 0,\,^// expect: \S+ with , s,,,p' "$file" | paste -sd' ' | sed "s,^,$file ,"
  done
}

# Bazel's own command for each source that it compiles, and a plain one for the others. Leaving out
# precompiled headers shows whether each source includes what it needs.
compile_commands() {
  local quiet=(--noshow_progress "--ui_event_filters=-info") base targets
  base=$(./bazelw info "${quiet[@]}" output_base)
  # Unlike `//...`, a list of targets includes the manual ones.
  targets=$(./bazelw query "${quiet[@]}" 'kind("(cc_.*|_objects) rule", //...)' | sed 's/.*/"&"/')
  # Some sources include generated headers.
  ./bazelw query "${quiet[@]}" 'kind("genrule|mutated_headers", //...)' |
    xargs ./bazelw build "${quiet[@]}" >&2
  ./bazelw aquery "${quiet[@]}" --output=jsonproto --noinclude_artifacts --noinclude_aspects \
    "mnemonic(CppCompile, set($targets))" |
    jq --arg root "$root" --arg base "$base" --rawfile units "$scratch/units" \
      --rawfile flags <(case_flags) '
      def without($flag): if index($flag) then del(.[index($flag):index($flag) + 2]) else . end;
      (.actions | map(.arguments | without("-include-pch") | {key: .[index("-c") + 1], value: .}) | from_entries) as $built
      | ($flags / "\n" | map([scan("[^ ]+")] | select(any) | {key: .[0], value: .[1:]})
         | from_entries) as $own
      | $units | split("\n")[:-1] | map({
          directory: $root,
          file: .,
          arguments: ($built[.] // ["/usr/lib/llvm-22/bin/clang++", "-std=gnu++20", "-I.", "-xc++"] + $own[.] + [.]
                      | map(sub("^external/"; $base + "/external/")))
        })'
}

failed=()
# Runs a command on the files named on standard input.
check() {
  local name=$1
  shift
  echo "lint: $name"
  xargs --no-run-if-empty --delimiter='\n' "$@" || failed+=("$name")
}

list_files "$@" >"$scratch/files"
cd "$root"
install_linters
PATH=$PATH:$POOLPROOF_PREFIX/bin

check clang-format clang-format-22 --dry-run --Werror < <(matching '\.(c|cc|h)$')
# These are built into Bazel 7, and Debian has no rules to load them from.
built_in=-native-cc-common,-native-cc-info,-native-sh-binary,-native-sh-test
check buildifier buildifier --mode=check --lint=warn --warnings="$built_in" \
  < <(matching '(\.bazel|\.BUILD|\.bzl|WORKSPACE)$')
check shellcheck shellcheck --external-sources < <(matching '(\.sh|^bazelw|^\.ci/run)$')
check actionlint actionlint < <(matching '^\.github/workflows/')

translation_units >"$scratch/units"
if [[ -s $scratch/units ]]; then
  compile_commands >"$scratch/compile_commands.json"
  check clang-tidy --max-args=1 --max-procs="${JOBS:-$(nproc)}" \
    clang-tidy-22 -p "$scratch" --quiet --extra-arg=-fno-caret-diagnostics <"$scratch/units"
fi

if ((${#failed[@]})); then
  echo "lint: failed: ${failed[*]}" >&2
  exit 1
fi
