// expect: verified
// Two threads read one result through copies of a shared_future.

#include <cassert>
#include <future>
#include <thread>

int main() {
  std::promise<int> promise;
  const std::shared_future<int> future = promise.get_future().share();
  std::thread reader([future] { assert(future.get() == 5); });
  promise.set_value(5);
  assert(future.get() == 5);
  reader.join();
}
