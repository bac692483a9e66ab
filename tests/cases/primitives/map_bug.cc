// expect: data-race
// One thread looks up a key while another inserts a different one.

#include <cassert>
#include <map>
#include <thread>

int main() {
  std::map<int, int> table{{1, 1}, {2, 2}};
  std::thread worker([&] { table[3] = 3; });
  assert(table.count(4) == 0);
  worker.join();
}
