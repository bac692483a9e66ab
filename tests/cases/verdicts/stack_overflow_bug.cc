// expect: crash
// A thread recurses until its stack is exhausted.

#include <cassert>
#include <thread>

int Descend(const volatile char* above) {
  volatile char frame[1024];
  frame[0] = *above;
  if (frame[0] == 0) return 0;
  return Descend(frame) + frame[0];
}

int main() {
  std::thread worker([] {
    const char start = 1;
    assert(Descend(&start) != 0);
  });
  worker.join();
}
