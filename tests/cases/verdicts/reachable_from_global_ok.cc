// expect: verified
// Blocks that a global reaches, directly or through another block, are not leaked.

#include <cassert>
#include <thread>
#include <vector>

std::vector<int>* registry = nullptr;

int main() {
  std::thread worker([] { registry = new std::vector<int>(3, 1); });
  worker.join();
  assert(registry->size() == 3);
}
