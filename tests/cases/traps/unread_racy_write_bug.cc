// expect: data-race
// Two writes race on a variable that nobody reads, and that an optimiser would remove.

#include <thread>

static int last_writer = 0;

int main() {
  std::thread worker([] { last_writer = 1; });
  last_writer = 2;
  worker.join();
}
