// Bad and unusual arguments, and the default hooks.

#ifndef POOLPROOF_MODELS_SCENARIOS_ARGUMENTS_H_
#define POOLPROOF_MODELS_SCENARIOS_ARGUMENTS_H_

#include <array>
#include <functional>
#include <stdexcept>
#include <string_view>

#include "checker/model.h"
#include "models/scenarios/lifecycle.h"
#include "reference/eager_executor.h"
#include "reference/growable_pool.h"

namespace poolproof::models {

inline void BadArgumentsAreRefused(Spec&) {
  const std::initializer_list<void (*)()> calls = {
      [] { BlockingQueue<int>(0).close(); },
      [] { EagerExecutor({.core = -1}); },
      [] { EagerExecutor({.max = 0}); },
      [] { EagerExecutor({.core = 2, .max = 1}); },
      [] { EagerExecutor({.capacity = -1}); },
      [] { EagerExecutor({.policy = nullptr}); },
      [] { EagerExecutor({.hooks = {.start_thread = nullptr}}); },
      [] { EagerExecutor({.hooks = {.on_task_error = nullptr}}); },
      [] { EagerExecutor().execute(static_cast<void (*)()>(nullptr)); },
      [] { EagerExecutor().submit(std::function<int()>()); },
      [] { GrowablePool({.workers = 1}).add_workers(-1); },
      [] { DiscardOldest(nullptr); },
      [] {
        EagerExecutor pool({.policy = [](const Rejection& rejection) {
          rejection.task.reset();
          return rejection.resubmit({});
        }});
        pool.shutdown();
        pool.execute([] {});
      }};
  Check(Throws<std::invalid_argument>(calls.begin()[Choose(static_cast<int>(calls.size()))]),
        "survives-faults: a bad argument was accepted");
  Check(Throws<std::bad_function_call>(Task()), "survives-faults: an empty task was called");
}

inline void HugeCountsMeanNoLimit(Spec&) {
  GrowablePool pool({.workers = -1, .max = 2, .capacity = kUnbounded});
  Check(pool.add_workers(0) == 0 && pool.add_workers(kUnbounded) == 1,
        "within-bounds: add_workers did not stop at max");
  EagerExecutor unlimited({.core = kUnbounded, .max = kUnbounded});
  unlimited.shutdown();
  Check(unlimited.prestart() == 0, "clean-shutdown: a worker was added after shutdown");
}

// The tasks are too large to store inline, and the hook that hears of their errors is the default.
inline void WorkerOutlivesAnyException(Spec&) {
  GrowablePool pool({.workers = 1});
  const std::array<char, 2 * Task::kInlineBytes> text = {"large"};
  pool.execute([text] { throw std::runtime_error(text.data()); });
  pool.execute([text] { throw text[0]; });
  AwaitOthersBlocked();
  const Counters counters = pool.counters();
  Check(counters.completed == 2 && counters.workers == 1, "survives-faults: the worker is gone");
}

inline void EveryOutcomeHasItsOwnText(Spec&) {
  constexpr int kUnknown = static_cast<int>(Outcome::kNoThread) + 1;
  const auto text = [](int outcome) {
    return std::string_view(Describe(static_cast<Outcome>(outcome)));
  };
  for (int first = 0; first <= kUnknown; ++first) {
    for (int second = 0; second < first; ++second) {
      Check(text(first) != text(second), "no-lost-task: two outcomes read the same");
    }
  }
}

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_SCENARIOS_ARGUMENTS_H_
