// expect: assertion
// A timed wait on an asynchronous result may time out.

#include <cassert>
#include <chrono>
#include <future>

int main() {
  std::future<int> future = std::async(std::launch::async, [] { return 3; });
  const std::future_status status = future.wait_for(std::chrono::seconds(1));
  assert(status == std::future_status::ready);
  assert(future.get() == 3);
}
