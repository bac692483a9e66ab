// expect: data-race
// Two threads append to a vector that has spare capacity.

#include <cassert>
#include <thread>
#include <vector>

int main() {
  std::vector<int> values(2);
  values.reserve(8);
  std::thread worker([&] { values.push_back(1); });
  values.push_back(2);
  worker.join();
  assert(values.back() != 0);
}
