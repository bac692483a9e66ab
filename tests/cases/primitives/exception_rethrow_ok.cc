// expect: verified
// Two threads are inside handlers at once, and each rethrows its own exception.

#include <atomic>
#include <cassert>
#include <exception>
#include <thread>

std::atomic<int> step{0};

void Work(int id) {
  int caught = 0;
  try {
    try {
      throw id;
    } catch (...) {
      ++step;
      throw;
    }
  } catch (int value) {
    ++step;
    caught = value;
  }
  assert(caught == id);
  assert(!std::current_exception());
}

int main() {
  std::thread worker(Work, 1);
  Work(2);
  worker.join();
}
