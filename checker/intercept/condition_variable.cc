// Condition variables. std::condition_variable_any is built on them in its header.

#include <pthread.h>

#include <cerrno>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

// Its one word is only ever peeked at, so that destruction races with any use not ordered before.
void Use(const pthread_cond_t* condition) {
  if (Peek(StateIn<const uint32_t>(condition)) != 0) {
    Misuse("using a condition variable that has been destroyed", condition);
  }
}

int Notify(Operation operation, pthread_cond_t* condition, uint32_t count) {
  Wake(operation, condition, count);
  Use(condition);
  return 0;
}

int Wait(pthread_cond_t* condition, pthread_mutex_t* mutex, Instant deadline) {
  Interact(Operation::kWait, condition);
  Use(condition);
  return WaitUnlocked(condition, mutex, deadline);
}

}  // namespace

extern "C" {

int pthread_cond_init(pthread_cond_t* condition, const pthread_condattr_t*) noexcept {
  if (HasSleepers(condition)) {
    Forbid("initialising a condition variable that a thread waits on", condition);
  }
  *condition = {};
  return 0;
}

int pthread_cond_destroy(pthread_cond_t* condition) noexcept {
  if (HasSleepers(condition))
    Misuse("destroying a condition variable that a thread waits on", condition);
  if (std::exchange(*StateIn<uint32_t>(condition), 1) != 0) {
    Forbid("destroying a condition variable that has been destroyed", condition);
  }
  return 0;
}

int pthread_cond_signal(pthread_cond_t* condition) noexcept {
  return Notify(Operation::kNotifyOne, condition, 1);
}

int pthread_cond_broadcast(pthread_cond_t* condition) noexcept {
  return Notify(Operation::kNotifyAll, condition, kEveryone);
}

int pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex) {
  return Wait(condition, mutex, kForever);
}

int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                           const timespec* deadline) {
  return IsValid(deadline) ? Wait(condition, mutex, Nanoseconds(deadline)) : EINVAL;
}

int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t clock,
                           const timespec* deadline) {
  return CanWaitBy(clock) ? pthread_cond_timedwait(condition, mutex, deadline) : EINVAL;
}

}  // extern "C"
}  // namespace poolproof::intercept

namespace std {

namespace intercept = poolproof::intercept;

condition_variable::condition_variable() noexcept = default;
condition_variable::~condition_variable() noexcept = default;
void condition_variable::notify_one() noexcept { _M_cond.notify_one(); }
void condition_variable::notify_all() noexcept { _M_cond.notify_all(); }

void condition_variable::wait(unique_lock<mutex>& lock) {
  if (!lock.owns_lock()) intercept::Forbid("waiting with a lock that owns no mutex", this);
  _M_cond.wait(*lock.mutex());
}

void notify_all_at_thread_exit(condition_variable& condition, unique_lock<mutex> lock) {
  struct Notification {
    condition_variable& condition;
    unique_lock<mutex> lock;
  };
  if (!lock.owns_lock()) {
    intercept::Forbid("notifying at thread exit with a lock that owns no mutex", &condition);
  }
  intercept::AtThreadExit(
      [](void* pointer) {
        auto* const notification = static_cast<Notification*>(pointer);
        // Unlocking comes first, so a waiter may return before the notification.
        if (!intercept::ReplaysFormatOne()) notification->lock.unlock();
        notification->condition.notify_all();
        delete notification;
      },
      new Notification{condition, std::move(lock)});
}

}  // namespace std
