// expect: data-race
// Callers of call_once first peek at the value without synchronisation.

#include <cassert>
#include <mutex>
#include <thread>

std::once_flag once;
int value = 0;

void Use() {
  if (value == 0) std::call_once(once, [] { ++value; });
  assert(value == 1);
}

int main() {
  std::thread worker(Use);
  Use();
  worker.join();
}
