# shellcheck shell=bash
# What the project needs, and how to install the part that is missing. Source this file.

POOLPROOF_CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/poolproof"
POOLPROOF_PREFIX="$POOLPROOF_CACHE/tools"

# Debian 12 fixes the versions of its packages; conda's are fixed here.
install_build_tools() {
  install_debian clang-22 libclang-rt-22-dev lld-22 llvm-22 llvm-22-dev \
    bazel-rules-cc bazel-skylib relacy-dev libboost-context-dev libcli11-dev libfmt-dev \
    libxxhash-dev nlohmann-json3-dev libabsl-dev libz3-dev libthread-pool-dev libasio-dev gdb patch
  require_gcc
  install_conda bazel=7.7.1 catch2=3.16.0 taskflow=4.0.0
}

install_benchmark_peers() {
  install_debian spin libtbb-dev libtomcat10-java default-jdk-headless
}

install_linters() {
  install_debian clang-format-22 clang-tidy-22 shellcheck git jq
  install_conda buildifier=8.5.1 actionlint=1.7.12
}

install_consumer_tools() {
  install_debian make git
}

install_browser() {
  install_debian chromium fonts-dejavu-core
}

refuse() {
  echo "poolproof: $*" >&2
  exit 2
}

# Debian 12 has no GCC 16, so it may lie where Clang does not look.
require_gcc() {
  local release
  release=$(clang++-22 -E -P -include bits/c++config.h -x c++ - <<<_GLIBCXX_RELEASE | tail -n 1) || true
  [[ $release == 16 ]] ||
    refuse "clang++-22 must use the C++ library of GCC 16: see \"GCC 16\" in docs/installing.md."
}

missing_debian() {
  local installed package
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package; do
    grep -qxF "installed $package" <<<"$installed" || echo "$package"
  done
}

missing_conda() {
  local package
  for package; do
    compgen -G "$POOLPROOF_PREFIX/conda-meta/${package/=/-}-*.json" >/dev/null || echo "$package"
  done
}

# Runs a command while no other copy of this script is installing.
exclusively() {
  mkdir -p "$POOLPROOF_CACHE" || refuse "set XDG_CACHE_HOME to a folder that you can write to."
  (
    if ! flock --nonblock 9; then
      echo "poolproof: waiting for another installation to finish"
      flock 9
    fi
    "$@"
  ) 9>"$POOLPROOF_CACHE/install.lock" >&2
}

install_debian() {
  command -v dpkg-query >/dev/null || refuse "this set-up needs Debian 12, for its packages: $*."
  [[ -z $(missing_debian "$@") ]] || exclusively run_apt "$@"
}

install_conda() {
  # The marker outlives an interrupted or still running installation, whose prefix looks complete.
  [[ -z $(missing_conda "$@") && ! -e $POOLPROOF_CACHE/installing ]] || exclusively run_conda "$@"
}

run_apt() {
  local packages as_root=()
  mapfile -t packages < <(missing_debian "$@")
  ((${#packages[@]})) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null || ! sudo true; then
      refuse "ask an administrator to run: apt-get install ${packages[*]}"
    fi
    as_root=(sudo)
  fi
  echo "poolproof: installing Debian packages: ${packages[*]}"
  "${as_root[@]}" apt-get -qq update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 \
    install --no-install-recommends "${packages[@]}" >/dev/null
}

run_conda() {
  local client verb=create
  [[ -n $(missing_conda "$@") || -e $POOLPROOF_CACHE/installing ]] || return 0
  client=$(command -v micromamba || command -v mamba || command -v conda) ||
    refuse "install micromamba, mamba or conda, which is needed to fetch $*."
  [[ ! -d $POOLPROOF_PREFIX/conda-meta ]] || verb=install
  echo "poolproof: installing from conda-forge into $POOLPROOF_PREFIX: $*"
  touch "$POOLPROOF_CACHE/installing"
  "$client" "$verb" --yes --quiet --prefix "$POOLPROOF_PREFIX" \
    --override-channels --channel conda-forge "$@" ||
    refuse "$client could not install $*."
  rm "$POOLPROOF_CACHE/installing"
}
