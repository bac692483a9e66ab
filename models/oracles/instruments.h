// What the oracles observe a pool with. An instrument that ordered the pool's threads could hide a
// race, so each adds as little order as its job allows.

#ifndef POOLPROOF_MODELS_ORACLES_INSTRUMENTS_H_
#define POOLPROOF_MODELS_ORACLES_INSTRUMENTS_H_

#include <functional>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "checker/model.h"
#include "models/oracles/scenario.h"

namespace poolproof::oracles {

// A count that orders nothing.
class Tally {
 public:
  int Add(int amount = 1) { return static_cast<int>(AddToTally(count_, amount)); }
  int Read() { return Add(0); }

 private:
  long count_ = 0;
};

// Holds tasks until the thread that made it opens it, which it must do.
class Gate {
 public:
  void Pass() { const std::lock_guard lock(mutex_); }
  void Open() { closed_.unlock(); }

 private:
  std::mutex mutex_;
  std::unique_lock<std::mutex> closed_{mutex_};
};

class Threads {
 public:
  // Runs body(0) to body(count - 1), each on a thread.
  template <typename Body>
  void Spawn(int count, Body body) {
    threads_.reserve(threads_.size() + count);
    for (int index = 0; index < count; ++index) threads_.emplace_back(body, index);
  }

  void Join() {
    for (std::thread& thread : threads_) thread.join();
    threads_.clear();
  }

 private:
  std::vector<std::thread> threads_;
};

// Stands between a pool and std::thread. It must outlive the pool.
class ThreadStarts {
 public:
  // Returns `scenario` with a hook for its failing starts, if it has any.
  Scenario Failing(Scenario scenario) {
    if (scenario.failing_starts == 0) return scenario;
    scenario.start_thread = [this, limit = scenario.failing_starts](std::function<void()> body) {
      MaybeFail(limit);
      return std::thread(std::move(body));
    };
    return scenario;
  }

  // As Failing, and the hook also counts the threads that are alive.
  Scenario Counted(Scenario scenario) {
    scenario.start_thread = [this, limit = scenario.failing_starts](std::function<void()> body) {
      MaybeFail(limit);
      alive_.Add();
      return std::thread([this, body = std::move(body)] {
        body();
        alive_.Add(-1);
      });
    };
    return scenario;
  }

  int Alive() { return alive_.Read(); }

 private:
  void MaybeFail(int limit) {
    if (limit == 0 || Choose(2) == 0) return;
    if (failures_.Add() > limit) {
      failures_.Add(-1);
      return;
    }
    Reach("start failed");
    throw std::system_error(std::make_error_code(std::errc::resource_unavailable_try_again));
  }

  Tally failures_;
  Tally alive_;
};

// What a task throws when the scenario says so.
struct TaskFault {};

inline constexpr const char* kNeverRan = "no-lost-task: an accepted task never ran";

// Records what became of each task in plain memory, so a pool that fails to order a submission
// before its task, or a task before its own end, shows a data race.
class Ledger {
 public:
  explicit Ledger(int tasks) : entries_(tasks) {}

  // Submits `body` as task `id`, and returns whether the pool accepted it.
  template <typename P, typename Body>
  bool Submit(P& pool, int id, Body body) {
    Entry& entry = entries_[id];
    entry.runs = 0;
    try {
      entry.accepted = pool.Execute([&entry, body] {
        ++entry.runs;
        body();
      });
    } catch (const TaskFault&) {
      entry.accepted = true;  // It ran in the caller, or evicted a task that then did.
    }
    Reach(entry.accepted ? "accepted" : "refused");
    return entry.accepted;
  }

  // Among the first `count` tasks. Requires that their submitters have been joined.
  int Accepted(int count) const {
    int accepted = 0;
    for (int id = 0; id < count; ++id) accepted += entries_[id].accepted ? 1 : 0;
    return accepted;
  }

  // Requires that the pool has ended.
  void CheckEachRanOnce(const char* never_ran = kNeverRan) const {
    for (const Entry& entry : entries_) {
      Check(entry.runs <= 1, "no-lost-task: a task ran twice");
      Check(entry.accepted || entry.runs == 0, "no-lost-task: a refused task ran");
      Check(!entry.accepted || entry.runs == 1, never_ran);
    }
  }

 private:
  struct Entry {
    int runs = 0;
    bool accepted = false;
  };

  std::vector<Entry> entries_;
};

}  // namespace poolproof::oracles

#endif  // POOLPROOF_MODELS_ORACLES_INSTRUMENTS_H_
