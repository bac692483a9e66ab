// expect: data-race
// On 3 or more cores, workers 0 and 2 share a slot.

#include <thread>
#include <vector>

int done[2];

int main() {
  std::vector<std::jthread> workers;
  for (unsigned i = 0; i < std::thread::hardware_concurrency(); ++i)
    workers.emplace_back([i] { done[i % 2]++; });
}
