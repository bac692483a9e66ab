// expect: use-after-free
// A stale pointer is used after an allocation of the same size, which could reuse its address.

#include <cassert>

int* volatile stale = nullptr;
int* volatile fresh = nullptr;

int main() {
  stale = new int(1);
  delete stale;
  fresh = new int(1);
  assert(*stale == 1);
  delete fresh;
}
