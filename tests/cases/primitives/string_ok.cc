// expect: verified
// One thread copies a string that another searches.

#include <cassert>
#include <string>
#include <thread>

int main() {
  std::string text(40, 'a');
  text.reserve(100);
  std::thread worker([&] { assert((text + "tail").size() == 44); });
  assert(text.find('z') == std::string::npos);
  worker.join();
}
