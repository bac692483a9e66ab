// expect: verified
// Copying a const std::locale from two threads is safe.
#include <locale>
#include <sstream>
#include <thread>
struct Commas : std::numpunct<char> {
  std::string do_grouping() const override { return "\3"; }
};
const std::locale kGrouped(std::locale::classic(), new Commas);
void Work() {
  std::ostringstream out;
  out.imbue(kGrouped);
}
int main() {
  std::thread a(Work), b(Work);
  a.join();
  b.join();
}
