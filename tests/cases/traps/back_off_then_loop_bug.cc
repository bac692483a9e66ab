// expect: assertion
// Which try won decides where a loop starts, and that shows only in a later round.

#include <cassert>
#include <mutex>
#include <thread>

std::mutex mutex;
bool waited = false;

void Work() {
  unsigned round = 3;
  if (!mutex.try_lock()) {
    mutex.lock();
    round = 0;
  }
  for (; round < 5; ++round) {
    if (round == 1) waited = true;
  }
  mutex.unlock();
}

int main() {
  std::thread other(Work);
  Work();
  other.join();
  assert(!waited);
}
