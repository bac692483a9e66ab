// Found before libstdc++'s header of this name. That adds to an atomic real number with a loop of
// compare-exchanges under GCC, but in one operation under Clang. This gives it GCC's way.

#define POOLPROOF_NOT_REAL(pointer) \
  ((void)sizeof(char[__is_floating_point(__typeof__(*(pointer))) ? -1 : 1]), pointer)
#define __atomic_fetch_add(pointer, ...) \
  __atomic_fetch_add(POOLPROOF_NOT_REAL(pointer), __VA_ARGS__)
#define __atomic_fetch_sub(pointer, ...) \
  __atomic_fetch_sub(POOLPROOF_NOT_REAL(pointer), __VA_ARGS__)
#define __atomic_add_fetch(pointer, ...) \
  __atomic_add_fetch(POOLPROOF_NOT_REAL(pointer), __VA_ARGS__)
#define __atomic_sub_fetch(pointer, ...) \
  __atomic_sub_fetch(POOLPROOF_NOT_REAL(pointer), __VA_ARGS__)
#include_next <bits/atomic_base.h>
#undef __atomic_fetch_add
#undef __atomic_fetch_sub
#undef __atomic_add_fetch
#undef __atomic_sub_fetch
#undef POOLPROOF_NOT_REAL
