// expect: verified
// Threads have distinct ids, which survive a move and match what each thread sees.

#include <cassert>
#include <thread>
#include <utility>

int main() {
  std::thread::id seen;
  std::thread first([&] { seen = std::this_thread::get_id(); });
  const std::thread::id id = first.get_id();
  std::thread second = std::move(first);
  second.join();
  assert(seen == id);
  assert(seen != std::this_thread::get_id());
  assert(!second.joinable());
}
