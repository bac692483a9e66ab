// expect: crash
// "pool-worker-1" needs 14 bytes, and the buffer has 8.
#include <cstdio>
#include <thread>
void Work(int id) {
  char name[8];
  std::sprintf(name, "pool-worker-%d", id);
  std::puts(name);
}
int main() {
  std::thread worker(Work, 1);
  worker.join();
}
