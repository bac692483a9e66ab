// expect: verified
// [replacement.functions]: a replaced operator new serves the standard library too.
#include <cstdlib>
#include <sstream>
#include <string>
void* operator new(size_t n) { return static_cast<char*>(malloc(n + 16)) + 16; }
void operator delete(void* p) noexcept {
  if (p) free(static_cast<char*>(p) - 16);
}
int main() {
  std::ostringstream out;
  out << "a line that is longer than a short string " << 1;
  return out.str().empty();
}
