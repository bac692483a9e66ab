// Lets the monitor watch the reference headers without changing them. Include it before them.
//
// Inside namespace poolproof, `std::mutex` finds poolproof::std::mutex if there is one. Each of
// these forwards to the real thing. They offer only what the proofs account for, so a header that
// takes to a weaker memory order, say, no longer compiles here.

#ifndef POOLPROOF_PROOFS_TIE_SPIES_H_
#define POOLPROOF_PROOFS_TIE_SPIES_H_

#if defined(POOLPROOF_REFERENCE_BOUNDS_H_) || defined(POOLPROOF_REFERENCE_BACK_OFF_H_)
#error "Include spies.h before any header from reference/."
#endif

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "checker/model.h"
#include "proofs/tie/monitor.h"

namespace poolproof::std {

using namespace ::std;

class mutex {
 public:
  void lock() {
    real_.lock();
    proofs::observe::Lock();
  }

  // Every try succeeds, or none does. Forwarding to the real try_lock would put the monitor inside
  // LockWithBackOff, which the checker could then no longer search as one lock.
  bool try_lock() {
    if (tries_succeed_) lock();
    return tries_succeed_;
  }

  void unlock() {
    proofs::observe::Unlock();
    real_.unlock();
  }

 private:
  friend class condition_variable;

  const bool tries_succeed_ = Choose(2) == 0;
  ::std::mutex real_;
};

class condition_variable {
 public:
  void notify_one() {
    proofs::observe::NotifyOne(this);
    real_.notify_one();
  }

  void notify_all() {
    proofs::observe::NotifyAll(this);
    real_.notify_all();
  }

  void wait(unique_lock<mutex>& lock) { real_.wait(Waiting(*this, lock).lock()); }

  cv_status wait_until(unique_lock<mutex>& lock, chrono::steady_clock::time_point deadline) {
    return real_.wait_until(Waiting(*this, lock).lock(), deadline);
  }

 private:
  class Waiting {
   public:
    Waiting(const condition_variable& on, unique_lock<mutex>& lock)
        : on_(on), real_(lock.mutex()->real_, adopt_lock) {
      proofs::observe::Wait(&on_);
    }

    ~Waiting() {
      real_.release();
      proofs::observe::Wake(&on_);
    }

    unique_lock<::std::mutex>& lock() { return real_; }

   private:
    const condition_variable& on_;
    unique_lock<::std::mutex> real_;
  };

  ::std::condition_variable real_;
};

template <typename T>
class atomic {
 public:
  atomic(T value) : real_(value) { Check(value == 0, "conformance: a count does not start at 0"); }

  T load() const { return Read(real_.load()); }

  bool compare_exchange_strong(T& expected, T desired) {
    const bool won = real_.compare_exchange_strong(expected, desired);
    won ? Update(expected, desired) : Read(expected);
    return won;
  }

  T fetch_add(T amount) {
    const T before = real_.fetch_add(amount);
    return Update(before, before + amount);
  }

  T fetch_or(T bits) {
    const T before = real_.fetch_or(bits);
    return Update(before, before | bits);
  }

  T fetch_sub(T amount) { return fetch_add(-amount); }
  T operator++() { return fetch_add(1) + 1; }

 private:
  T Read(T value) const {
    proofs::observe::Atomic(this, proofs::Event::kRead, value, value);
    return value;
  }

  T Update(T before, T after) const {
    proofs::observe::Atomic(this, proofs::Event::kUpdate, before, after);
    return before;
  }

  ::std::atomic<T> real_;
};

}  // namespace poolproof::std

#endif  // POOLPROOF_PROOFS_TIE_SPIES_H_
