// expect: verified
// Two threads format into string streams of their own.

#include <cassert>
#include <sstream>
#include <thread>

int main() {
  std::ostringstream first;
  std::ostringstream second;
  std::thread worker([&] { first << "job " << 1; });
  second << "job " << 2;
  worker.join();
  assert(first.str() == "job 1" && second.str() == "job 2");
}
