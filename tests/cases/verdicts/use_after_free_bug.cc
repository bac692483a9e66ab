// expect: use-after-free
// A block is read after the thread that frees it.

#include <cassert>
#include <thread>

int main() {
  int* block = new int(1);
  std::thread worker([block] { delete block; });
  worker.join();
  assert(*block == 1);
}
