// expect: data-race
// One thread updates an int through atomic_ref, and the other directly.

#include <atomic>
#include <cassert>
#include <thread>

int main() {
  int count = 0;
  std::thread worker([&] { std::atomic_ref(count).fetch_add(1); });
  ++count;
  worker.join();
  assert(count == 2);
}
