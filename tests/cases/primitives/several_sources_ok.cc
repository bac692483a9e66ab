// expect: verified
// with: parts/counter.cc
// Two threads use a counter from another source file.

#include <cassert>
#include <thread>

int Increment();

int main() {
  std::thread worker(Increment);
  Increment();
  worker.join();
  assert(Increment() == 3);
}
