// expect: verified
// Floating-point additions from two threads are atomic.

#include <atomic>
#include <cassert>
#include <thread>

int main() {
  std::atomic<float> narrow{0};
  std::atomic<double> wide{0};
  std::thread worker([&] {
    narrow.fetch_add(0.5F);
    wide.fetch_add(1.5);
  });
  narrow.fetch_add(0.25F);
  wide.fetch_add(2);
  worker.join();
  assert(narrow == 0.75F);
  assert(wide == 3.5);
}
