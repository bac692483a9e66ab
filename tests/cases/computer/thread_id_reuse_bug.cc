// expect: assertion
// A finished worker's id is never removed, and glibc gives it to the next thread.

#include <cassert>
#include <mutex>
#include <set>
#include <thread>

std::mutex m;
std::set<std::thread::id> workers;

bool OnWorker() {
  std::lock_guard l(m);
  return workers.count(std::this_thread::get_id());
}

int main() {
  std::thread([] {
    std::lock_guard l(m);
    workers.insert(std::this_thread::get_id());
  }).join();
  std::thread([] { assert(!OnWorker()); }).join();
}
