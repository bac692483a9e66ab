// Stands in for libstdc++'s header of this name, with the waits that the standard describes. The
// library's own spin a while and share a table, which would multiply the states to no purpose.

#ifndef POOLPROOF_CHECKER_INTERCEPT_OVERLAY_BITS_ATOMIC_WAIT_H_
#define POOLPROOF_CHECKER_INTERCEPT_OVERLAY_BITS_ATOMIC_WAIT_H_

#include <bits/gthr.h>
#include <bits/stl_pair.h>

#include <ext/numeric_traits.h>

extern "C" void poolproof_atomic_sleep(const void* atomic) noexcept;
extern "C" void poolproof_atomic_notify(const void* atomic, bool all) noexcept;

namespace std {
namespace __detail {

using __platform_wait_t = int;
inline void __thread_relax() noexcept {}

}  // namespace __detail

// `__load` does one atomic load.
template <typename _Accepts, typename _Load>
void __atomic_wait_address(const void* __atomic, _Accepts __accepts, _Load __load) noexcept {
  while (!__accepts(__load())) poolproof_atomic_sleep(__atomic);
}

template <typename _Tp, typename _Load>
void __atomic_wait_address_v(const _Tp* __atomic, _Tp __old, _Load __load) noexcept {
  const auto __has_changed = [&](const _Tp& __now) {
    if (__has_unique_object_representations(_Tp)) {
      return __builtin_memcmp(&__now, &__old, sizeof(_Tp)) != 0;
    }
    for (size_t __i = 0; __i < sizeof(_Tp); ++__i) {
      int __change =
          reinterpret_cast<const char*>(&__now)[__i] ^ reinterpret_cast<const char*>(&__old)[__i];
      __asm__("" : "+r"(__change));  // Padding may be unset, but what assembly yields is set.
      if (__change != 0) return true;
    }
    return false;
  };
  std::__atomic_wait_address(__atomic, __has_changed, __load);
}

inline void __atomic_notify_address(const void* __atomic, bool __all) noexcept {
  poolproof_atomic_notify(__atomic, __all);
}

}  // namespace std

#endif  // POOLPROOF_CHECKER_INTERCEPT_OVERLAY_BITS_ATOMIC_WAIT_H_
