// expect: data-race
// A list is walked while another thread relinks its nodes, in code that is not in a header.

#include <list>
#include <thread>

int main() {
  std::list<int> values{1, 2, 3};
  std::thread worker([&] { values.reverse(); });
  int sum = 0;
  for (int value : values) sum += value;
  worker.join();
  return sum == 0;
}
