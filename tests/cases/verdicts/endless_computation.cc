// expect: incomplete
// options: --time-limit 2
// A loop never synchronises and never repeats a state.

#include <cstdint>
#include <thread>

volatile std::uint64_t count = 1;

int main() {
  std::thread worker([] {
    while (count != 0) count = count + 1;
  });
  worker.join();
}
