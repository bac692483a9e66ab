// expect: verified
// A promise dies unset, and the resulting future_error is caught.

#include <cassert>
#include <future>
#include <thread>
#include <utility>

int main() {
  std::promise<int> promise;
  std::future<int> future = promise.get_future();
  std::thread worker([&] { const std::promise<int> dropped = std::move(promise); });
  bool broken = false;
  try {
    future.get();
  } catch (const std::future_error& error) {
    broken = error.code() == std::future_errc::broken_promise;
  }
  assert(broken);
  worker.join();
}
