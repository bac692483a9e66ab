// expect: data-race
// with: parts/counter.cc
// says: counter.cc
// Two threads use a counter from another source file, one without its lock.

#include <cassert>
#include <thread>

int Increment();
int IncrementUnlocked();

int main() {
  std::thread worker(Increment);
  IncrementUnlocked();
  worker.join();
  assert(Increment() == 3);
}
