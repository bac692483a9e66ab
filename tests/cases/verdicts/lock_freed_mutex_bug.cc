// expect: use-after-free
// The only use of a freed block is to lock the mutex in it.

#include <mutex>
#include <thread>

int main() {
  auto* mutex = new std::mutex;
  std::thread owner([mutex] { delete mutex; });
  owner.join();
  mutex->lock();
  mutex->unlock();
}
