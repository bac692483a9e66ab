// expect: verified
// A deferred function runs on the thread that asks for its result.

#include <cassert>
#include <chrono>
#include <future>
#include <thread>

int main() {
  auto future = std::async(std::launch::deferred, [] { return std::this_thread::get_id(); });
  assert(future.wait_for(std::chrono::seconds(1)) == std::future_status::deferred);
  assert(future.get() == std::this_thread::get_id());
}
