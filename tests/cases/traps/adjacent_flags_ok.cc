// expect: verified
// Two threads write adjacent bools, which are separate memory locations.

#include <cassert>
#include <thread>

struct Flags {
  bool first;
  bool second;
} flags;

int main() {
  std::thread worker([] { flags.first = true; });
  flags.second = true;
  worker.join();
  assert(flags.first && flags.second);
}
