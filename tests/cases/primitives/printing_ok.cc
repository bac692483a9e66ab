// expect: verified
// The standard allows unsynchronised threads to share cout and stdout.

#include <cstdio>
#include <iostream>
#include <thread>

void Print(int id) {
  std::cout << "thread " << id << ' ' << 0.5 << '\n' << std::flush;
  std::printf("thread %d\n", id);
  std::puts("done");
}

int main() {
  std::thread worker(Print, 1);
  Print(2);
  worker.join();
}
