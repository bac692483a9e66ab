// Lesson 1, with its bug: producers and consumers share one condition variable.

#include <cassert>
#include <condition_variable>
#include <mutex>
#include <thread>

// Its capacity is 1.
class Queue {
 public:
  void Put(int item) {
    std::unique_lock lock(mutex_);
    while (full_) changed_.wait(lock);
    item_ = item;
    full_ = true;
    changed_.notify_one();
  }

  int Take() {
    std::unique_lock lock(mutex_);
    while (!full_) changed_.wait(lock);
    full_ = false;
    changed_.notify_one();
    return item_;
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool full_ = false;
  int item_ = 0;
};

int main() {
  Queue queue;
  int first = 0;
  int second = 0;
  std::thread a([&] { first = queue.Take(); });
  std::thread b([&] { second = queue.Take(); });
  queue.Put(1);
  queue.Put(2);
  a.join();
  b.join();
  assert(first + second == 3);
}
