// expect: terminate
// A promise dies unset, and the resulting future_error is not caught.

#include <future>
#include <thread>
#include <utility>

int main() {
  std::promise<int> promise;
  std::future<int> future = promise.get_future();
  std::thread worker([&] { const std::promise<int> dropped = std::move(promise); });
  future.get();
  worker.join();
}
