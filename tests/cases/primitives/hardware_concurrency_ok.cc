// expect: verified
// The hardware's thread count is the same in every thread, and usable for sizing a pool.

#include <algorithm>
#include <cassert>
#include <thread>
#include <vector>

int main() {
  const unsigned reported = std::thread::hardware_concurrency();
  std::vector<std::thread> workers(std::max(1U, std::min(reported, 2U)));
  for (std::thread& worker : workers)
    worker = std::thread([reported] { assert(std::thread::hardware_concurrency() == reported); });
  for (std::thread& worker : workers) worker.join();
}
