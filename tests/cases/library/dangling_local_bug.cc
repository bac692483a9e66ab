// expect: use-after-free
// The task prints `name` after Submit's frame has gone.
#include <cstdio>
#include <functional>
#include <thread>
#include <vector>
std::vector<std::function<void()>> tasks;
void Submit(int id) {
  char name[16];
  std::snprintf(name, sizeof name, "job-%d", id);
  tasks.push_back([&name] { std::printf("running %s\n", name); });
}
int main() {
  Submit(1);
  std::thread worker([] {
    for (auto& task : tasks) task();
  });
  worker.join();
}
