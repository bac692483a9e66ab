// Lets several small programs share one file, and so one compile.

#ifndef POOLPROOF_TESTS_CASES_STAND_INS_PARTS_SCENARIOS_H_
#define POOLPROOF_TESTS_CASES_STAND_INS_PARTS_SCENARIOS_H_

#include <cstring>

// In main(int, char** argv): runs the function and returns, if argv[1] names it.
#define SCENARIO(function)                    \
  if (std::strcmp(argv[1], #function) == 0) { \
    function();                               \
    return 0;                                 \
  }

#endif  // POOLPROOF_TESTS_CASES_STAND_INS_PARTS_SCENARIOS_H_
