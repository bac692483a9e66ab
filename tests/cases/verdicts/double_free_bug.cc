// expect: use-after-free|misuse
// A block is freed by a thread, and again after that thread is joined.

#include <thread>

int* volatile block = nullptr;

int main() {
  block = new int(1);
  std::thread worker([] { delete block; });
  worker.join();
  delete block;
}
