// The programs in which the monitor watches the real code. They assert nothing themselves.

#ifndef POOLPROOF_PROOFS_TIE_SCENARIOS_H_
#define POOLPROOF_PROOFS_TIE_SCENARIOS_H_

#include <array>
#include <chrono>
#include <string_view>
#include <thread>

#include "checker/model.h"
#include "proofs/tie/subjects.h"

namespace poolproof::proofs {

using Eager = WatchedPool<EagerExecutor>;
using Growable = WatchedPool<GrowablePool>;

inline constexpr std::chrono::seconds kAtOnce(0);

void Together(auto first, auto... others) {
  std::array threads = {std::thread(others)...};
  first();
  for (std::thread& thread : threads) thread.join();
}

inline void AnyCall(Eager& pool) {
  switch (Choose(6)) {
    case 0:
      return pool.Execute();
    case 1:
      return pool.Block();
    case 2:
      return pool.DiscardOldest();
    case 3:
      return pool.Prestart();
    case 4:
      return pool.Shutdown();
    default:
      return pool.ShutdownNow();
  }
}

// Any small pool, in which one thread submits while another makes any call.
inline void AnyTwoCalls() {
  const Count max = 1 + Choose(2);
  Eager pool({.core = Choose(static_cast<int>(max) + 1),
              .max = max,
              .capacity = Choose(2),
              .order = Choose(2) == 0 ? Order::kEager : Order::kJdk,
              .keep_alive = kAtOnce},
             Starts::kMayFail);
  Together([&] { pool.Execute(); }, [&] { AnyCall(pool); });
}

struct Scenario {
  const System& system;
  std::string_view name;
  void (*run)();
};

// clang-format off
inline constexpr Scenario kScenarios[] = {
    {queue::kSystem, "two-takers", [] {
       WatchedQueue queue(2);
       Together([&] { queue.Put(), queue.Put(), queue.TryPut(), queue.Close(); },
                [&] { queue.Take(); },
                [&] { queue.TakeFor(), queue.TryTake(); });
     }},
    {queue::kSystem, "two-putters", [] {
       WatchedQueue queue(1);
       Together([&] { queue.TryPut(), queue.TryTake(), queue.Drain(), queue.Close(); },
                [&] { queue.Put(); },
                [&] { queue.PutFor(); });
     }},
    {growth::kSystem, "reservations", [] {
       WatchedSlots slots(3);
       Together([&] { slots.ReserveAndRelease(1, 1), slots.Close(); },
                [&] { slots.ReserveAndRelease(2, 3); },
                [&] { slots.ReserveAndRelease(2, 2); });
     }},
    {executor::kSystem, "race-and-expiry", [] {
       Eager pool({.core = 0, .max = 1, .capacity = 1, .keep_alive = kAtOnce});
       Together([&] { pool.Execute(); }, [&] { pool.Execute(); });
     }},
    {executor::kSystem, "core-max-queue", [] {
       Eager pool({.core = 1, .max = 2, .capacity = 1, .keep_alive = kAtOnce});
       pool.Execute(), pool.Execute(), pool.Execute();
     }},
    {executor::kSystem, "core-queue-max", [] {
       Eager pool({.core = 1, .max = 2, .capacity = 1, .order = Order::kJdk, .keep_alive = kAtOnce});
       pool.Execute(), pool.Execute(), pool.Execute();
     }},
    {executor::kSystem, "keep-alive", [] {
       Eager pool({.core = 1, .max = 1, .capacity = 0, .keep_alive = kAWhile, .core_timeout = true});
       pool.Execute(), pool.Execute();
     }},
    {executor::kSystem, "shutdown", [] {
       Eager pool({.core = 1, .max = 1, .capacity = 0});
       Together([&] { pool.Execute(), pool.Block(); },
                [&] { pool.Shutdown(), pool.IsTerminated(); });
     }},
    {executor::kSystem, "failed-starts", [] {
       Eager pool({.core = 0, .max = 1, .capacity = 0, .keep_alive = kAtOnce}, Starts::kMayFail);
       Together([&] { pool.Execute(); }, [&] { pool.Execute(); });
     }},
    {executor::kSystem, "growth-and-shutdown", [] {
       Eager pool({.core = 1, .max = 2, .capacity = 0, .keep_alive = kAtOnce});
       pool.Execute();
       Together([&] { pool.Execute(); }, [&] { pool.Shutdown(); });
     }},
    {executor::kSystem, "discard-oldest", [] {
       Eager pool({.core = 1, .max = 1, .capacity = 1});
       pool.Execute(), pool.Execute(), pool.DiscardOldest(), pool.Execute(), pool.ShutdownNow();
     }},
    {executor::kSystem, "prestart", [] {
       Eager pool({.core = 2, .max = 2, .capacity = 0}, Starts::kMayFail);
       pool.Prestart(), pool.Execute(), pool.Prestart();
     }},
    {executor::kSystem, "own-pool", [] {
       Eager pool({.core = 1, .max = 1, .capacity = 0});
       pool.Execute([&] { pool.Block(), pool.Shutdown(); });
       pool.AwaitTerminationFor(), pool.ReadCounters();
     }},
    {executor::kSystem, "growable-when-full", [] {
       Growable pool({.workers = 1, .max = 1, .capacity = 1});
       pool.Execute(), pool.Execute(), pool.DiscardOldest(), pool.Execute();
       pool.Block(Timeout(kAWhile).FromNow()), pool.Shutdown(), pool.Execute();
     }},
    {executor::kSystem, "add-workers", [] {
       Growable pool({.workers = 1, .max = 2, .capacity = 0}, Starts::kMayFail);
       Together([&] { pool.Execute(), pool.Execute(); }, [&] { pool.AddWorkers(2); });
     }},
    {executor::kSystem, "any-two-calls", AnyTwoCalls},
    {executor::kSystem, "three-submitters", [] {
       Eager pool({.core = 0, .max = 1, .capacity = 1, .keep_alive = kAtOnce}, Starts::kMayFail);
       Together([&] { pool.Execute(); }, [&] { pool.Block(); }, [&] { pool.DiscardOldest(); });
     }},
};
// clang-format on

// Runs the scenario of that name. A system's name stands for all of its scenarios, which between
// them must take every one of its steps.
inline void RunScenarios(std::string_view name) {
  const Scenario* matches[std::size(kScenarios)];
  int count = 0;
  for (const Scenario& scenario : kScenarios) {
    if (name == scenario.name || name == scenario.system.name) matches[count++] = &scenario;
  }
  Check(count > 0, "--scenario names no system and no scenario of proofs/tie/scenarios.h");
  if (const System& system = matches[0]->system; name == system.name) {
    for (const Transition& transition : system.transitions) MustReach(transition.name);
  }
  matches[Choose(count)]->run();
}

}  // namespace poolproof::proofs

#endif  // POOLPROOF_PROOFS_TIE_SCENARIOS_H_
