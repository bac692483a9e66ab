// What an executor uses of Java's LinkedBlockingQueue, with thread interruption. The original has
// two locks, but each of these operations is atomic there too.

#ifndef POOLPROOF_MODELS_PUBLISHED_JAVA_QUEUE_H_
#define POOLPROOF_MODELS_PUBLISHED_JAVA_QUEUE_H_

#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace poolproof::published {

// Its copies are equal, like Java references to one task, so the submitter can withdraw it. A
// shared_ptr would do, but its atomic count multiplies the states.
struct Runnable {
  static Runnable New(std::function<void()> body) {
    thread_local int made = 0;
    return {std::move(body), {std::this_thread::get_id(), ++made}};
  }

  bool operator==(const Runnable& other) const { return identity == other.identity; }
  explicit operator bool() const { return static_cast<bool>(body); }

  std::function<void()> body = {};
  std::pair<std::thread::id, int> identity = {};
};

using KeepAlive = std::optional<std::chrono::microseconds>;

class JavaQueue {
 public:
  struct Polled {
    Runnable task = {};
    bool timed_out = false;  // With neither, the thread was interrupted.
  };

  explicit JavaQueue(int capacity) : capacity_(capacity) {}

  bool Offer(const Runnable& task) {
    const std::lock_guard lock(mutex_);
    if (std::ssize(tasks_) == capacity_) return false;
    tasks_.push_back(task);
    not_empty_.notify_one();
    return true;
  }

  // `interrupted` is the calling thread's interrupt status, which the queue's lock guards.
  Polled Poll(KeepAlive timeout, bool& interrupted) {
    std::unique_lock lock(mutex_);
    const auto ready = [&] { return interrupted || !tasks_.empty(); };
    if (!timeout) {
      not_empty_.wait(lock, ready);
    } else if (!not_empty_.wait_for(lock, *timeout, ready)) {
      return {.timed_out = true};
    }
    if (std::exchange(interrupted, false)) return {};
    Polled polled{std::move(tasks_.front())};
    tasks_.pop_front();
    return polled;
  }

  void Interrupt(bool& interrupted) {
    const std::lock_guard lock(mutex_);
    interrupted = true;
    not_empty_.notify_all();
  }

  bool Remove(const Runnable& task) {
    const std::lock_guard lock(mutex_);
    return tasks_.remove(task) != 0;
  }

  bool IsEmpty() {
    const std::lock_guard lock(mutex_);
    return tasks_.empty();
  }

 private:
  const int capacity_;
  std::mutex mutex_;
  std::condition_variable not_empty_;
  std::list<Runnable> tasks_;
};

}  // namespace poolproof::published

#endif  // POOLPROOF_MODELS_PUBLISHED_JAVA_QUEUE_H_
