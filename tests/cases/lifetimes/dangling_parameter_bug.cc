// expect: use-after-free
// The task refers to MakeTask's parameter after MakeTask has returned.

#include <cstdio>
#include <thread>
auto MakeTask(int id) {
  return [&id] { std::printf("%d\n", id); };
}
int main() {
  std::thread w([] {
    auto task = MakeTask(7);
    task();
  });
  w.join();
}
