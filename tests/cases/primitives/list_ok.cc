// expect: verified
// A list is walked after another thread relinks its nodes, in code that is not in a header.

#include <cassert>
#include <list>
#include <thread>

int main() {
  std::list<int> values{1, 2, 3};
  std::thread worker([&] { values.reverse(); });
  worker.join();
  int sum = 0;
  for (int value : values) sum += value;
  assert(sum == 6);
}
