// expect: verified
// One thread looks up a key while another changes the value of a different one.

#include <cassert>
#include <map>
#include <thread>

int main() {
  std::map<int, int> table{{1, 1}, {2, 2}};
  std::thread worker([&] { table.at(2) = 3; });
  assert(table.count(4) == 0);
  worker.join();
}
