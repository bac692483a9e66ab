// expect: verified
// Twenty threads are alive at once, each waiting for the next. They update a counter in turn.

#include <cassert>
#include <thread>

int count = 0;

void Descend(int remaining) {
  ++count;
  if (remaining == 0) return;
  std::thread next(Descend, remaining - 1);
  next.join();
}

int main() {
  Descend(20);
  assert(count == 21);
}
