// The steps of an eager pool with core 0, max 1 and capacity 1, for lessons 3 and 4 to put
// together.

#ifndef POOLPROOF_DOCS_GUIDE_SMALL_POOL_H_
#define POOLPROOF_DOCS_GUIDE_SMALL_POOL_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

using Task = void (*)();

enum class Answer { kQueued, kDeclined, kFull };

class SmallPool {
 public:
  // Every worker expires in the end.
  ~SmallPool() {
    for (std::thread& thread : threads_) thread.join();
  }

  // Declines while the pool could grow.
  Answer Offer(Task task) {
    const std::lock_guard lock(mutex_);
    if (workers_ == 0) return Answer::kDeclined;
    return Push(task) ? Answer::kQueued : Answer::kFull;
  }

  // Takes the worker slot, unless another thread has, and starts a worker on `task`.
  bool Grow(Task task) {
    int none = 0;
    if (!workers_.compare_exchange_strong(none, 1)) return false;
    const std::lock_guard lock(mutex_);
    threads_.emplace_back([this, task] { Work(task); });
    return true;
  }

  // Queues the task if there is room, whatever the workers are doing.
  bool Enqueue(Task task) {
    const std::lock_guard lock(mutex_);
    return Push(task);
  }

 private:
  bool Push(Task task) {
    if (queued_ != nullptr) return false;
    queued_ = task;
    not_empty_.notify_one();
    return true;
  }

  void Work(Task task) {
    while (task != nullptr) {
      task();
      std::unique_lock lock(mutex_);
      if (queued_ == nullptr) not_empty_.wait_for(lock, std::chrono::milliseconds(10));
      task = std::exchange(queued_, nullptr);
      if (task == nullptr) --workers_;
    }
  }

  std::atomic<int> workers_ = 0;
  std::mutex mutex_;  // Guards what follows.
  Task queued_ = nullptr;
  std::condition_variable not_empty_;
  std::list<std::thread> threads_;
};

#endif  // POOLPROOF_DOCS_GUIDE_SMALL_POOL_H_
