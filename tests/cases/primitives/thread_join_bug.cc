// expect: data-race
// A thread's result is read before the join.

#include <thread>

int main() {
  int result = 0;
  std::thread worker([&] { result = 1; });
  const int seen = result;
  worker.join();
  return seen > 1;
}
