#!/usr/bin/env bash
# The unpacked archive checks programs by itself.
set -euo pipefail
source tests/consumers/scratch.sh
checkout=$(dirname "$(readlink -f tests/consumers/scratch.sh)")
checkout=${checkout%/tests/consumers}
unpack
cd "$project"
poolproof=$installed/bin/poolproof

[[ -z $(find "$installed" -type l) ]] || fail "the archive has symbolic links"
expect 1 "" grep --recursive --files-with-matches -F -e "$checkout/" -e /execroot/ "$installed"
for holder in Vyukov "University of Cincinnati" Zverovich "Yann Collet" "Niels Lohmann"; do
  expect 0 "" grep --recursive --quiet "$holder" "$installed/notices"
done

expect 0 "Examples:" "$poolproof" --help
expect 0 "poolproof 0." "$poolproof" --version
expect 2 "clang-22" env PATH=/nonexistent "$poolproof" check reference_model.cc

expect 0 "verified" "$poolproof" check --jobs=1 reference_model.cc

mkdir "$scratch/bin"
ln -s "$poolproof" "$scratch/bin"
expect 1 "data-race" env PATH="$scratch/bin:$PATH" \
  poolproof check --jobs=1 --scenario=NoLostTask my_model.cc my_pool.cc -- -DFORGET_THE_LOCK
