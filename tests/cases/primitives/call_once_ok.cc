// expect: verified
// Callers of call_once all see the one initialisation.

#include <cassert>
#include <mutex>
#include <thread>

std::once_flag once;
int value = 0;

void Use() {
  std::call_once(once, [] { ++value; });
  assert(value == 1);
}

int main() {
  std::thread worker(Use);
  Use();
  worker.join();
}
