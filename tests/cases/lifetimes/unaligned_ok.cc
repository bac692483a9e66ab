// expect: verified
// expect: verified with -DTYPEDEF
// The ways to use an unaligned address that the compiler provides for.
#include <cassert>
#include <cstring>

struct [[gnu::packed]] Packed {
  int value;
};
#ifdef TYPEDEF
using Unaligned [[gnu::aligned(1)]] = int;
#endif

volatile int one = 1;

int main() {
  alignas(8) static char bytes[16];
  reinterpret_cast<Packed*>(bytes + one)->value = 7;
  reinterpret_cast<Packed*>(bytes + 9)->value = 7;
  int copy = 0;
  std::memcpy(&copy, bytes + one, sizeof copy);
  assert(copy == 7);
#ifdef TYPEDEF
  assert(*reinterpret_cast<const Unaligned*>(bytes + one) == 7);
#endif
}
