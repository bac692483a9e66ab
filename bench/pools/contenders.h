// The C++ pools under comparison, all with unbounded queues. One that cannot grow has `max`
// threads.

#ifndef POOLPROOF_BENCH_POOLS_CONTENDERS_H_
#define POOLPROOF_BENCH_POOLS_CONTENDERS_H_

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <asio/post.hpp>
#include <asio/thread_pool.hpp>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <taskflow/taskflow.hpp>
#include <thread>
#include <utility>
#include <vector>

#include "reference/eager_executor.h"

namespace poolproof::bench {

struct Ours {
  Ours(int core, int max) : pool({.core = core, .max = max, .capacity = kUnbounded}) {
    pool.prestart();
  }
  void Execute(auto task) { pool.execute(task); }
  void Finish() {
    pool.shutdown();
    pool.await_termination();
  }

  EagerExecutor pool;
};

struct Asio {
  Asio(int, int max) : pool(max) {}
  void Execute(auto task) { asio::post(pool, task); }
  void Finish() { pool.join(); }

  asio::thread_pool pool;
};

struct Tbb {
  // The limit counts the main thread, which takes no slot in the arena.
  Tbb(int, int max) : limit(tbb::global_control::max_allowed_parallelism, max + 1), arena(max, 0) {}
  void Execute(auto task) { arena.enqueue(group.defer(task)); }
  void Finish() { group.wait(); }

  tbb::global_control limit;
  tbb::task_arena arena;
  tbb::task_group group;
};

struct Taskflow {
  Taskflow(int, int max) : executor(max) {}
  void Execute(auto task) { executor.silent_async(task); }
  void Finish() { executor.wait_for_all(); }

  tf::Executor executor;
};

class MutexAndDeque {
 public:
  MutexAndDeque(int, int max) {
    while (std::ssize(workers_) < max) workers_.emplace_back([this] { Work(); });
  }

  void Execute(std::function<void()> task) {
    {
      const std::lock_guard lock(mutex_);
      tasks_.push_back(std::move(task));
    }
    ready_.notify_one();
  }

  void Finish() {
    {
      const std::lock_guard lock(mutex_);
      finishing_ = true;
    }
    ready_.notify_all();
    workers_.clear();
  }

 private:
  void Work() {
    while (true) {
      std::unique_lock lock(mutex_);
      ready_.wait(lock, [this] { return finishing_ || !tasks_.empty(); });
      if (tasks_.empty()) return;
      const auto task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
    }
  }

  std::mutex mutex_;
  std::condition_variable ready_;
  std::deque<std::function<void()>> tasks_;
  bool finishing_ = false;
  std::vector<std::jthread> workers_;
};

}  // namespace poolproof::bench

#endif  // POOLPROOF_BENCH_POOLS_CONTENDERS_H_
