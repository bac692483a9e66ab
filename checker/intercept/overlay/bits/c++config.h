// Found before libstdc++'s header of this name, to choose among the library's own settings.

#ifndef POOLPROOF_CHECKER_INTERCEPT_OVERLAY_BITS_CXXCONFIG_H_
#define POOLPROOF_CHECKER_INTERCEPT_OVERLAY_BITS_CXXCONFIG_H_

// Has the library assert its preconditions, whatever the program's own flags say.
#undef _GLIBCXX_ASSERTIONS
#define _GLIBCXX_ASSERTIONS 1

#include_next <bits/c++config.h>

#if _GLIBCXX_RELEASE != 16
#error "poolproof needs Clang to use the C++ library of GCC 16: see docs/installing.md"
#endif

// Compiles std::string with the program, so that its accesses are seen.
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE -1

// Has std::vector say which of its elements exist.
#undef _GLIBCXX_SANITIZE_STD_ALLOCATOR
#define _GLIBCXX_SANITIZE_STD_ALLOCATOR 1
#undef _GLIBCXX_SANITIZE_VECTOR
#define _GLIBCXX_SANITIZE_VECTOR 1

// A library built for an old glibc turns each steady deadline into one of the system clock, and the
// comparisons that this takes would multiply the states.
#define _GLIBCXX_USE_PTHREAD_COND_CLOCKWAIT 1
#define _GLIBCXX_USE_PTHREAD_MUTEX_CLOCKLOCK 1
#define _GLIBCXX_USE_PTHREAD_RWLOCK_CLOCKLOCK 1

// Has std::print call fwrite, and not reach into the FILE.
#undef _GLIBCXX_USE_STDIO_LOCKING

#endif  // POOLPROOF_CHECKER_INTERCEPT_OVERLAY_BITS_CXXCONFIG_H_
