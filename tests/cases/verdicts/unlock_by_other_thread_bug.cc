// expect: misuse
// A mutex is unlocked by a thread that does not own it.

#include <mutex>
#include <thread>

int main() {
  std::mutex mutex;
  mutex.lock();
  std::thread other([&] { mutex.unlock(); });
  other.join();
}
