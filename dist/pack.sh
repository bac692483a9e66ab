#!/usr/bin/env bash
# Usage: pack.sh ARCHIVE CHECKER CMAKE_CONFIG CMAKE_VERSION_TEMPLATE HEADER...
set -euo pipefail
archive=$1 checker=$2 config=$3 version_template=$4
shift 4

# The Debian packages whose code is built into the checker. Boost's and LLVM's is too, but their
# licences ask for no notice with object code.
built_in=(libcli11-dev libfmt-dev libxxhash-dev nlohmann-json3-dev relacy-dev)

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
top=$stage/poolproof

cp --recursive --dereference --no-preserve=mode "${checker%/bin/poolproof}" "$top"
cp --parents --no-preserve=mode "$@" "$top/include"

version=$("$checker" --version)
install -D --mode=644 --target-directory="$top/lib/cmake/poolproof" "$config"
sed "s/@VERSION@/${version#poolproof }/" "$version_template" \
  >"$top/lib/cmake/poolproof/poolproofConfigVersion.cmake"

for package in "${built_in[@]}"; do
  install -D --mode=644 "/usr/share/doc/$package/copyright" "$top/notices/${package%-dev}.txt"
done

chmod +x "$top/bin/poolproof"
tar --create --gzip --file="$archive" --directory="$stage" \
  --sort=name --mtime=2000-01-01T00:00Z --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX poolproof
