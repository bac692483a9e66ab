// expect: verified
// flags: -std=c++23
// A move-only function, new in C++23, runs on another thread.

#include <cassert>
#include <functional>
#include <memory>
#include <thread>
#include <utility>

int main() {
  int result = 0;
  std::move_only_function<void()> task = [&result, value = std::make_unique<int>(4)] {
    result = *value;
  };
  std::jthread(std::move(task)).join();
  assert(result == 4);
}
