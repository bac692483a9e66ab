// expect: data-race
// One thread appends to a string that another searches.

#include <cassert>
#include <string>
#include <thread>

int main() {
  std::string text(40, 'a');
  text.reserve(100);
  std::thread worker([&] { text.append("tail"); });
  assert(text.find('z') == std::string::npos);
  worker.join();
}
