// expect: verified
// Handlers match second and virtual bases, by reference and by pointer, with the address adjusted.

#include <atomic>
#include <cassert>
#include <thread>

struct Root {
  int root = 1;
};

struct Left : virtual Root {
  int left = 2;
};

struct Right : virtual Root {
  int right = 3;
};

struct Both : Left, Right {};

std::atomic<int> total{0};

void Work() {
  try {
    throw Both();
  } catch (int) {
    assert(false);
  } catch (const Right& error) {
    total += error.right;
  }
  Both both;
  try {
    throw &both;
  } catch (const Root* error) {
    total += error->root;
  }
}

int main() {
  std::thread worker(Work);
  Work();
  worker.join();
  assert(total == 8);
}
