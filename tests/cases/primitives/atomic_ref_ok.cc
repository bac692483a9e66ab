// expect: verified
// One thread updates an int through atomic_ref, and the other does too.

#include <atomic>
#include <cassert>
#include <thread>

int main() {
  int count = 0;
  std::thread worker([&] { std::atomic_ref(count).fetch_add(1); });
  std::atomic_ref(count).fetch_add(1);
  worker.join();
  assert(count == 2);
}
