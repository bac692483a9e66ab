// expect: use-after-free
// A block from calloc is grown in another thread, then read through the old pointer.

#include <cassert>
#include <cstdlib>
#include <thread>

int main() {
  int* block = static_cast<int*>(std::calloc(2, sizeof(int)));
  block[0] = 3;
  int* grown = nullptr;
  std::thread worker([&] { grown = static_cast<int*>(std::realloc(block, 1 << 16)); });
  worker.join();
  assert(block[0] == 3 && grown[1] == 0);
  std::free(grown);
}
