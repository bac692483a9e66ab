// Hooks: where a pool calls the user's code, always with no pool lock held.

#ifndef POOLPROOF_REFERENCE_HOOKS_H_
#define POOLPROOF_REFERENCE_HOOKS_H_

#include <cstdio>
#include <exception>
#include <functional>
#include <thread>
#include <utility>

namespace poolproof {

inline std::thread StartPlainThread(std::function<void()> body) {
  return std::thread(std::move(body));
}

inline void PrintTaskError(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& exception) {
    std::fprintf(stderr, "poolproof: a task threw: %s\n", exception.what());
  } catch (...) {
    std::fputs("poolproof: a task threw something that is not a std::exception\n", stderr);
  }
}

// Several threads may call a hook at once.
struct Hooks {
  // Returns a thread that runs `body`. To fail, it throws or returns an empty thread, without
  // running `body`. Submissions may be waiting for it, so it must not submit to the pool or wait
  // for a task.
  std::function<std::thread(std::function<void()> body)> start_thread = StartPlainThread;

  // Receives what a task threw, on that task's worker, which then carries on. Must not throw.
  std::function<void(const std::exception_ptr&)> on_task_error = PrintTaskError;
};

}  // namespace poolproof

#endif  // POOLPROOF_REFERENCE_HOOKS_H_
