// expect: verified
// A thread's result is read after the join.

#include <thread>

int main() {
  int result = 0;
  std::thread worker([&] { result = 1; });
  worker.join();
  const int seen = result;
  return seen > 1;
}
