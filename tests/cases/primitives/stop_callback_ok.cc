// expect: verified
// A stop callback may run on the requesting thread until its destructor returns.

#include <cassert>
#include <stop_token>
#include <thread>

int main() {
  std::stop_source source;
  int calls = 0;
  std::thread stopper([&] { source.request_stop(); });
  {
    const std::stop_callback callback(source.get_token(), [&] { ++calls; });
  }
  assert(calls <= 1);
  stopper.join();
}
