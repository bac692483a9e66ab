// expect: verified
// Constant-initialised thread_locals and errno are separate in each thread.

#include <atomic>
#include <cassert>
#include <cerrno>
#include <thread>

thread_local int value = 5;
std::atomic<int> turn{0};

void Work(int id) {
  assert(value == 5);
  value = id;
  errno = id;
  ++turn;
  assert(errno == id);
  assert(value == id);
}

int main() {
  std::thread worker(Work, 1);
  Work(2);
  worker.join();
}
