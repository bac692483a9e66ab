// expect: verified
// Two threads write different elements of a vector.

#include <cassert>
#include <thread>
#include <vector>

int main() {
  std::vector<int> values(2);
  values.reserve(8);
  std::thread worker([&] { values[0] = 1; });
  values[1] = 2;
  worker.join();
  assert(values.back() != 0);
}
