// expect: verified
// says: the environment's locale is "C"
// The verdict must not depend on the environment that the checker runs in.

#include <cassert>
#include <locale>
#include <sstream>

int main() {
  std::ostringstream out;
  out.imbue(std::locale(""));
  out << 1000;
  assert(out.str() == "1000");
}
