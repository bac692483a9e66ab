// expect: assertion
// Threads that run the same code are not interchangeable once their ids are compared.

#include <cassert>
#include <mutex>
#include <thread>

std::mutex mutex;
std::thread::id last;

void Work() {
  const std::lock_guard lock(mutex);
  last = std::this_thread::get_id();
}

int main() {
  std::thread first(Work);
  std::thread second(Work);
  const std::thread::id id = second.get_id();
  first.join();
  second.join();
  assert(last == id);
}
