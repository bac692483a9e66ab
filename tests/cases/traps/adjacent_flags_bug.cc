// expect: data-race
// Two threads write adjacent bit-fields, which share a memory location.

#include <cassert>
#include <thread>

struct Flags {
  bool first : 1;
  bool second : 1;
} flags;

int main() {
  std::thread worker([] { flags.first = true; });
  flags.second = true;
  worker.join();
  assert(flags.first && flags.second);
}
