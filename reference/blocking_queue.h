// BlockingQueue: a bounded FIFO on one mutex and two condition variables.
//
// Requires: moving a T does not throw.
//
// Guarantees: fifo, within-bounds and no-lost-wakeup. A failed put leaves the element with the
// caller. After close(), puts fail, and takes succeed until the queue is empty.
//
//   BlockingQueue<int> queue(8);
//   std::jthread consumer([&] { while (auto item = queue.take().item) Use(*item); });
//   queue.put(1);
//   queue.close();
//
// Memory ordering: a put happens before the take that returns its element.
//
// Invariants, proved in docs/proofs/queue.md:
//
//   items-accounted        each element put is queued or removed
//   items-within-capacity  size <= capacity
//   sleepers-accounted     sleepers() counts the takers that are asleep or just woken
//   wakeup-per-item        while a taker sleeps, each element has a woken taker
//   wakeup-per-place       while a putter sleeps, each free place has an awake putter
//   closed-wakes-all       nobody sleeps on a closed queue

#ifndef POOLPROOF_REFERENCE_BLOCKING_QUEUE_H_
#define POOLPROOF_REFERENCE_BLOCKING_QUEUE_H_

#include <condition_variable>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "reference/back_off.h"
#include "reference/bounds.h"
#include "reference/ring.h"

namespace poolproof {

enum class QueueStatus { kOk, kFull, kEmpty, kTimedOut, kClosed };

template <typename T>
class BlockingQueue {
 public:
  struct Taken {
    QueueStatus status;
    std::optional<T> item;  // Present exactly when the status is kOk.
  };

  // Holds the queue's lock. The queue's operations are made of these steps, and so are those of
  // the pools, which must count their workers in the same atomic step as they put or take.
  class Guard {
   public:
    explicit Guard(BlockingQueue& queue)
        : queue_(queue), lock_(internal::LockWithBackOff(queue.mutex_), std::adopt_lock) {}

    Count size() const { return static_cast<Count>(queue_.items_.size()); }
    bool closed() const { return queue_.closed_; }

    void Push(T&& item) {
      queue_.items_.Push(std::move(item));
      // By wakeup-per-item, with more elements than sleepers all are awake already.
      if (size() <= queue_.not_empty_.sleepers()) queue_.not_empty_.WakeOne();
    }

    // Requires size() > 0. Whoever makes room calls WakePutter().
    T Pop() { return queue_.items_.Pop(); }

    std::vector<T> Drain() {
      std::vector<T> items;
      items.reserve(queue_.items_.size());
      while (size() != 0) items.push_back(Pop());
      WakeAllPutters();
      return items;
    }

    void Close() {
      queue_.closed_ = true;
      queue_.not_empty_.WakeAll();
      WakeAllPutters();
    }

    void WakePutter() { queue_.not_full_.WakeOne(); }
    void WakeAllPutters() { queue_.not_full_.WakeAll(); }

    // Each waits once, as WaitUntil does.
    bool AwaitItem(Deadline deadline) { return queue_.not_empty_.Wait(lock_, deadline); }
    bool AwaitRoom(Deadline deadline) { return queue_.not_full_.Wait(lock_, deadline); }
    bool Await(std::condition_variable& condition, Deadline deadline) {
      return WaitUntil(condition, lock_, deadline);
    }

   private:
    BlockingQueue& queue_;
    std::unique_lock<std::mutex> lock_;
  };

  explicit BlockingQueue(Count capacity) : capacity_(RequireAtLeast(1, capacity, "capacity")) {}

  QueueStatus put(T&& item) { return Put(item, kNever, QueueStatus::kFull); }
  [[nodiscard]] QueueStatus try_put(T&& item) { return Put(item, kNoWait, QueueStatus::kFull); }
  [[nodiscard]] QueueStatus put_for(T&& item, Timeout timeout) {
    return Put(item, timeout.FromNow(), QueueStatus::kTimedOut);
  }

  Taken take() { return Take(kNever, QueueStatus::kEmpty); }
  Taken try_take() { return Take(kNoWait, QueueStatus::kEmpty); }
  Taken take_for(Timeout timeout) { return Take(timeout.FromNow(), QueueStatus::kTimedOut); }

  // Removes and returns every element, oldest first.
  std::vector<T> drain() { return Guard(*this).Drain(); }

  void close() { Guard(*this).Close(); }

  Count capacity() const { return capacity_; }

  Count size() const {
    const std::lock_guard lock(mutex_);
    return static_cast<Count>(items_.size());
  }

 private:
  // A condition variable that is notified only when a thread sleeps on it. Notifying under the lock
  // lets whoever receives the last element destroy the queue at once.
  class Condition {
   public:
    bool Wait(std::unique_lock<std::mutex>& lock, Deadline deadline) {
      ++sleepers_;
      const bool in_time = WaitUntil(variable_, lock, deadline);
      --sleepers_;
      return in_time;
    }

    // Includes those that are awake but have yet to retake the lock.
    int sleepers() const { return sleepers_; }

    void WakeOne() {
      if (sleepers_ != 0) variable_.notify_one();
    }

    void WakeAll() {
      if (sleepers_ != 0) variable_.notify_all();
    }

   private:
    int sleepers_ = 0;
    std::condition_variable variable_;
  };

  // Put and Take look once more after a timeout, which may have absorbed the only wake-up.
  QueueStatus Put(T& item, Deadline deadline, QueueStatus too_late) {
    Guard guard(*this);
    bool in_time = true;
    while (in_time && !closed_ && guard.size() == capacity_) in_time = guard.AwaitRoom(deadline);
    if (closed_) return QueueStatus::kClosed;
    if (guard.size() == capacity_) return too_late;
    guard.Push(std::move(item));
    return QueueStatus::kOk;
  }

  Taken Take(Deadline deadline, QueueStatus too_late) {
    Guard guard(*this);
    bool in_time = true;
    while (in_time && !closed_ && guard.size() == 0) in_time = guard.AwaitItem(deadline);
    if (guard.size() == 0) return {closed_ ? QueueStatus::kClosed : too_late, std::nullopt};
    guard.WakePutter();
    return {QueueStatus::kOk, guard.Pop()};
  }

  const Count capacity_;
  mutable std::mutex mutex_;  // Guards all that follows.
  internal::Ring<T> items_;
  bool closed_ = false;
  Condition not_empty_;
  Condition not_full_;
};

}  // namespace poolproof

#endif  // POOLPROOF_REFERENCE_BLOCKING_QUEUE_H_
