// expect: data-race
// Two threads format into one string stream.

#include <cassert>
#include <sstream>
#include <thread>

int main() {
  std::ostringstream first;
  std::thread worker([&] { first << "job " << 1; });
  first << "job " << 2;
  worker.join();
  assert(!first.str().empty());
}
