#!/usr/bin/env bash
# Prints a Markdown file's C++ examples as one Catch2 source file, with a test case for each.
set -euo pipefail

awk '
  /^```cpp$/ {
    inside = 1
    body = body sprintf("TEST_CASE(\"the example at line %d\") {\n#line %d \"%s\"\n", NR, NR + 1, FILENAME)
    next
  }
  inside && /^```$/ { inside = 0; body = body "}\n"; next }
  inside && /^#include/ { includes = includes $0 "\n"; body = body "\n"; next }
  inside { gsub(/assert\(/, "CHECK("); body = body $0 "\n" }
  END {
    print "#include <catch2/catch_test_macros.hpp>\n" includes
    print "using namespace poolproof;\nusing namespace std::chrono_literals;\n" body
  }
' "$1"
