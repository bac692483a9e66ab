// expect: verified
// A block is read before the thread that frees it starts.

#include <cassert>
#include <thread>

int main() {
  int* block = new int(1);
  assert(*block == 1);
  std::thread worker([block] { delete block; });
  worker.join();
}
