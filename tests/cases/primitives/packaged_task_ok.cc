// expect: verified
// A packaged task carries its exception to the thread that holds the future.

#include <cassert>
#include <future>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>

int main() {
  std::packaged_task<int()> task([]() -> int { throw std::runtime_error("failed"); });
  std::future<int> future = task.get_future();
  std::thread worker(std::move(task));
  std::string message;
  try {
    future.get();
  } catch (const std::runtime_error& error) {
    message = error.what();
  }
  worker.join();
  assert(message == "failed");
}
