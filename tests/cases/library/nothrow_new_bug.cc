// expect: crash
// [new.delete.single]: nothrow new returns null when the replaced operator new throws.
#include <cstdlib>
#include <new>
bool fail;
void* operator new(size_t n) {
  if (fail) throw std::bad_alloc();
  return malloc(n);
}
void operator delete(void* p) noexcept { free(p); }
int* volatile p;
int main() {
  fail = true;
  p = new (std::nothrow) int;
  fail = false;
  *p = 1;  // No test for null.
  delete p;
}
