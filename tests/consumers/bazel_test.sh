#!/usr/bin/env bash
# A Bazel project depends on the working tree as a git repository, an archive and a module.
set -euo pipefail
source tests/consumers/scratch.sh
checkout=$(dirname "$(readlink -f bazelw)")

snapshot=$scratch/poolproof
mkdir "$snapshot"
git -C "$checkout" ls-files -z --cached --others --exclude-standard |
  tar --create --directory="$checkout" --null --files-from=- --ignore-failed-read |
  tar --extract --directory="$snapshot"
cd "$snapshot"
git init --quiet
git add --all
git -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet -m snapshot
git archive --prefix=poolproof/ --output="$scratch/source.tar.gz" HEAD

cd "$project"
mv consumer.BUILD BUILD.bazel
cat >.bazelrc <<'END'
common --noenable_bzlmod
common --repo_env=CC=clang-22
build --cxxopt=-std=c++23
test --test_output=all
# Nothing here may need the network, or Catch2.
common --repository_disable_download --repo_env=CATCH2_PREFIX=/nonexistent
END
echo "common --distdir='$scratch'" >>.bazelrc
[[ -z ${JOBS:-} ]] || echo "build --jobs=$JOBS" >>.bazelrc

bazel() { env -u TEST_TMPDIR "$snapshot/bazelw" "$@"; }
trap 'bazel clean --expunge' EXIT

# depend_through FILE RULE ATTRIBUTES
depend_through() {
  cat >WORKSPACE <<END
load("@bazel_tools//tools/build_defs/repo:$1", "$2")
$2(name = "poolproof", $3)
load("@poolproof//tools:dependencies.bzl", "poolproof_dependencies")
poolproof_dependencies()
END
}

use_only_the_pools() {
  expect 0 "the answer is 42" bazel run "$@" //:app
  expect 0 "//reference:reference" bazel cquery "$@" 'deps(//:app)'
  [[ ! $output =~ catch2|llvm22|//checker ]] || fail "the pools depend on ${BASH_REMATCH[0]}"
  expect 1 "" grep relacy bazel-bin/_objs/app/app.pic.d
}

check_own_pool() {
  expect 0 "verified" bazel test //:my_model
  expect 3 "data-race" bazel test //:broken_model
  expect 0 "PASSED" bazel test //:my_stress_test
  expect 3 "ThreadSanitizer: data race" bazel test //:broken_stress_test
}

depend_through git.bzl git_repository \
  "remote = 'file://$snapshot', commit = '$(git -C "$snapshot" rev-parse HEAD)'"
use_only_the_pools --repo_env=CC=gcc
expect 1 "a model needs Clang 22" bazel build --repo_env=CC=gcc //:my_model
check_own_pool

# The files are the same, so Bazel does not build the checker again.
read -r sha256 _ < <(sha256sum "$scratch/source.tar.gz")
depend_through http.bzl http_archive \
  "url = 'file://$scratch/source.tar.gz', sha256 = '$sha256', strip_prefix = 'poolproof'"
use_only_the_pools
check_own_pool

# With no registry at hand, each module that Bazel asks for is a local copy, or else empty.
stand_in() {
  local name=$1 folder=$scratch/modules/$1
  mkdir -p "$folder"
  [[ -z ${2:-} ]] || cp --recursive --dereference "$2/." "$folder"
  echo "module(name = '$name')" >"$folder/MODULE.bazel"
  echo "common --override_module='$name=$folder'" >>.bazelrc
}
stand_in platforms "$(bazel info install_base)/platforms"
echo "use_repo(use_extension('//host:extension.bzl', 'host_platform'), 'host_platform')" \
  >>"$scratch/modules/platforms/MODULE.bazel"
stand_in rules_cc /usr/share/bazel/rules/cc
for name in apple_support buildozer protobuf rules_java rules_license rules_proto rules_python zlib; do
  stand_in "$name"
done
rm WORKSPACE
cat >MODULE.bazel <<END
bazel_dep(name = "rules_cc")
bazel_dep(name = "poolproof")
local_path_override(module_name = "poolproof", path = "$snapshot")
END
echo "common --enable_bzlmod --noenable_workspace --registry='file://$scratch/modules'" >>.bazelrc
use_only_the_pools
# Here the checker's files have other paths, and running the model would build it a second time.
expect 0 "" bazel build --nobuild //:my_model
expect 3 "ThreadSanitizer: data race" bazel test //:broken_stress_test
