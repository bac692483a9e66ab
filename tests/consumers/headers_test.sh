#!/usr/bin/env bash
# The reference headers need nothing but each other, and draw no warning from g++ or Clang.
set -euo pipefail
source tests/consumers/scratch.sh
cp --recursive --dereference reference "$project"
cd "$project"

# They keep to C++20, which is the default of g++ 16.
flags=(-std=c++20 -I. -pthread -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror)
for compiler in g++ clang++-22; do
  for header in reference/*.h; do
    expect 0 "" "$compiler" "${flags[@]}" -fsyntax-only -include "$header" -xc++ /dev/null
  done
  # Some of g++'s warnings come only from its optimiser.
  expect 0 "" "$compiler" "${flags[@]}" -std=c++23 -O2 app.cc -o app
  expect 0 "the answer is 42" ./app
done
