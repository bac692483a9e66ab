// Worker: one thread of a pool, and the task in its hands.

#ifndef POOLPROOF_REFERENCE_WORKER_H_
#define POOLPROOF_REFERENCE_WORKER_H_

#include <exception>
#include <memory>
#include <thread>
#include <utility>

#include "reference/hooks.h"
#include "reference/task.h"

namespace poolproof::internal {

struct Worker {
  struct Launched {
    Worker* worker;  // Null if the start failed. Otherwise it belongs to `thread`.
    std::thread thread;
  };

  // Starts a thread that calls `work` with a worker holding `first`. If that fails, for want of a
  // thread or of memory, `first` stays with the caller.
  template <typename Work>
  static Launched Launch(const Hooks& hooks, Task& first, Work work) {
    std::unique_ptr<Worker> worker;
    try {
      worker = std::make_unique<Worker>();
      worker->task = std::move(first);
      std::thread started =
          hooks.start_thread([work, self = worker.get()] { work(*std::unique_ptr<Worker>(self)); });
      if (started.joinable()) return {worker.release(), std::move(started)};
    } catch (...) {  // NOLINT(bugprone-empty-catch): handled below, like an empty thread.
    }
    if (worker) first = std::move(worker->task);
    return {};
  }

  // Runs the task, if any. Destroys it too, since destructors must not run under the pool's lock.
  bool RunTask(const Hooks& hooks) {
    if (!task) return false;
    try {
      task();
    } catch (...) {
      hooks.on_task_error(std::current_exception());
    }
    task.reset();
    return true;
  }

  Task task;
  std::thread thread;  // Guarded by the pool's lock. Empty until the pool has counted this worker.
};

}  // namespace poolproof::internal

#endif  // POOLPROOF_REFERENCE_WORKER_H_
