// Found before libstdc++'s header of this name, to choose among the library's own settings.

#ifndef POOLPROOF_CHECKER_INTERCEPT_OVERLAY_BITS_CXXCONFIG_H_
#define POOLPROOF_CHECKER_INTERCEPT_OVERLAY_BITS_CXXCONFIG_H_

// Has the library assert its preconditions, whatever the program's own flags say.
#undef _GLIBCXX_ASSERTIONS
#define _GLIBCXX_ASSERTIONS 1

#include_next <bits/c++config.h>

// Compiles std::string with the program, so that its accesses are seen.
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE -1

// Has std::vector say which of its elements exist.
#undef _GLIBCXX_SANITIZE_STD_ALLOCATOR
#define _GLIBCXX_SANITIZE_STD_ALLOCATOR 1
#undef _GLIBCXX_SANITIZE_VECTOR
#define _GLIBCXX_SANITIZE_VECTOR 1

// Makes each operation on a semaphore one step.
#define _GLIBCXX_USE_POSIX_SEMAPHORE 1

#endif  // POOLPROOF_CHECKER_INTERCEPT_OVERLAY_BITS_CXXCONFIG_H_
