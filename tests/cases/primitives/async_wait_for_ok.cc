// expect: verified
// A timed wait on an asynchronous result may time out; get() still delivers it.

#include <cassert>
#include <chrono>
#include <future>

int main() {
  std::future<int> future = std::async(std::launch::async, [] { return 3; });
  const std::future_status status = future.wait_for(std::chrono::seconds(1));
  assert(status != std::future_status::deferred);
  assert(future.get() == 3);
}
