// What the stand-ins for the libraries' compiled parts have in common.

#ifndef POOLPROOF_CHECKER_INTERCEPT_LIBRARY_H_
#define POOLPROOF_CHECKER_INTERCEPT_LIBRARY_H_

#include <cerrno>
#include <cstdint>

#include "checker/abi/kernel.h"
#include "checker/abi/library.h"

namespace poolproof::intercept {

using namespace compiled;
using namespace kernel;

// Makes a call to compiled code, and gives the program the errno that it sets.
template <typename Call>
auto WithErrno(Call call) {
  TakeErrno();
  const auto result = call();
  if (const int error = TakeErrno()) errno = error;
  return result;
}

// Counts the owners of something that never changes, such as a locale. As with the library's atomic
// counts, owners do not race, and all have let go before the last destroys it.
inline void AddReference(int* count) { Poke(count, Peek(count) + 1); }

inline bool DropLastReference(int* count) {
  const int left = Peek(count) - 1;
  Poke(count, left);
  left == 0 ? Acquire(count) : Release(count);
  return left == 0;
}

// An object of the library's that is never destroyed. If a program refers to it, `build` is called
// before any constructor of the program's own. Others may not have been built by then.
template <typename T>
struct Prebuilt {
  T& operator*() { return *reinterpret_cast<T*>(storage); }

  alignas(T) char storage[sizeof(T)];
  void (*build)(void* storage);
};
#define POOLPROOF_PREBUILT [[gnu::section(POOLPROOF_PREBUILT_SECTION)]] constinit

}  // namespace poolproof::intercept

#endif  // POOLPROOF_CHECKER_INTERCEPT_LIBRARY_H_
