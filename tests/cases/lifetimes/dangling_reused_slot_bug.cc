// expect: use-after-free
// Each task holds a reference to a loop-local that has died by the time it runs.

#include <cstdio>
#include <functional>
#include <future>
int main() {
  std::function<void()> pending;
  for (int i = 0; i < 3; ++i) {
    int id = i;
    if (pending) std::async(std::launch::async, pending).get();  // Runs the previous round's task.
    pending = [&id] { std::printf("%d\n", id); };
  }
}
