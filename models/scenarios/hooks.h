// What the user's hooks hear, and what they may do.

#ifndef POOLPROOF_MODELS_SCENARIOS_HOOKS_H_
#define POOLPROOF_MODELS_SCENARIOS_HOOKS_H_

#include <exception>
#include <functional>
#include <latch>
#include <stdexcept>
#include <thread>
#include <utility>

#include "checker/model.h"
#include "models/oracles/instruments.h"
#include "models/scenarios/lifecycle.h"
#include "reference/eager_executor.h"
#include "reference/growable_pool.h"

namespace poolproof::models {

inline void HookHearsTaskError(Spec&) {
  int heard = 0;
  const auto listen = [&heard](const std::exception_ptr& error) {
    if (Throws<oracles::TaskFault>([&error] { std::rethrow_exception(error); })) ++heard;
  };
  EagerExecutor({.hooks = {.on_task_error = listen}}).execute([] { throw oracles::TaskFault(); });
  Check(heard == 1, "survives-faults: the hook did not hear what the task threw");
}

inline void PoolWithNoThreadIsNotBuilt(Spec&) {
  Check(Throws<std::runtime_error>([] {
          GrowablePool({.hooks = {.start_thread = [](const auto&) { return std::thread(); }}});
        }),
        "survives-faults: a pool was built that can run no task");
}

// While the second worker is slow to start, the first is free for a task. The task after that
// sleeps until the start has ended: if it spun, the wait for it to block would never return.
inline void SlowStartDelaysOnlyThoseWhoNeedIt(Spec&) {
  oracles::Gate start_gate;
  oracles::Gate task_gate;
  int starts = 0;
  const auto start = [&](std::function<void()> body) {
    if (++starts == 2) start_gate.Pass();
    return std::thread(std::move(body));
  };
  EagerExecutor pool({.core = 2, .max = 2, .capacity = 0, .hooks = {.start_thread = start}});
  oracles::Tally accepted;
  oracles::Threads clients;
  clients.Spawn(1, [&pool](int) { pool.prestart(); });
  AwaitOthersBlocked();
  clients.Spawn(2, [&](int) {
    pool.execute([&task_gate] { task_gate.Pass(); });
    accepted.Add();
  });
  AwaitOthersBlocked();
  Check(accepted.Read() == 1, "no-lost-wakeup: a submitter waits though a worker is free");
  start_gate.Open();
  clients.Join();
  task_gate.Open();
}

// Once its body has returned, a thread is no worker, and so may await the pool.
inline void RetiredThreadMayAwaitPool(Spec&) {
  std::latch awaited(1);
  EagerExecutor pool({.hooks = {.start_thread = [&](std::function<void()> body) {
                        return std::thread([&, body = std::move(body)] {
                          body();
                          pool.await_termination();
                          awaited.count_down();
                        });
                      }}});
  pool.execute([] {});
  pool.shutdown();
  awaited.wait();
}

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_SCENARIOS_HOOKS_H_
