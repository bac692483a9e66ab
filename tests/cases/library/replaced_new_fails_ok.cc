// expect: verified
// The library's own allocations reach a replaced operator new, and cope when it throws.
#include <cassert>
#include <cstdlib>
#include <new>
#include <sstream>
#include <stdexcept>

bool fail = false;
int live = 0;

void* operator new(size_t size) {
  if (fail) throw std::bad_alloc();
  ++live;
  return malloc(size);
}

void operator delete(void* block) noexcept {
  if (block != nullptr) --live;
  free(block);
}

int main() {
  {
    const std::runtime_error error("a message");
    assert(live == 1);
  }
  std::ostringstream out;
  fail = true;
  out << "a line that is too long to be held in place";
  assert(out.bad() && new (std::nothrow) int[2] == nullptr&& live == 0);
}
