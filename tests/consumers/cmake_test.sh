#!/usr/bin/env bash
# A CMake project that builds with g++ uses the pools, and checks its own pool through CTest.
set -euo pipefail
source tests/consumers/scratch.sh
unpack
cd "$project"

expect 0 "" cmake -S . -B build -DCMAKE_CXX_COMPILER=g++ -DCMAKE_PREFIX_PATH="$installed"
expect 0 "" cmake --build build
expect 0 "the answer is 42" build/app

ctest=(ctest --test-dir build --verbose --no-tests=error --tests-regex)
expect 0 "verified" "${ctest[@]}" my_model
expect 0 "verified" "${ctest[@]}" plain_model
expect 8 "data-race" "${ctest[@]}" broken_model

sed -i 's/poolproof 0.1 /poolproof 99 /' CMakeLists.txt
expect 1 'requested version "99"' cmake -S . -B build
