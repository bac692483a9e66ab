// Which stores an atomic operation may use, and what primitives other than atomics do to that.

#include <fmt/format.h>

#include <algorithm>

#include "checker/machine/atomics.h"
#include "checker/machine/causes.h"

namespace poolproof {
namespace {

// Stands for the clock, and for all primitives together.
constexpr Agent kKernelAgent = LocationAgent(kArenaStart - 1);

// Whether the operation can tell what other threads have done without synchronising with them.
bool Observes(const Pending& pending) {
  switch (pending.operation) {
    case Operation::kCount:
    case Operation::kCountOwners:
    case Operation::kTryAddOwner:
    case Operation::kWait:
    case Operation::kFutexWait:
    case Operation::kFutexWake:
    case Operation::kReadClock:
      return true;
    default:
      return pending.word != nullptr && pending.deadline != kernel::kForever;
  }
}

}  // namespace

Atomics::Readings Atomics::Candidates(Atomic atomic, MemoryOrder order, Use use) {
  const bool is_sequential = order == MemoryOrder::kSequential;
  Readings readings = {{ValueAt(atomic.address, atomic.size), 0}};
  for (size_t index = 0; index < histories.size(); ++index) {
    const StoreHistory& history = histories[index];
    if (history.address >= atomic.address + atomic.size) break;
    if (history.address + history.size <= atomic.address) continue;

    uint32_t oldest = history.OldestFor(self(), is_sequential);
    if (is_sequential && is_format_one()) {
      oldest = std::max<uint32_t>(oldest, history.ViewsOf(kSequentialAgent)[kSeen]);
    }
    if (oldest == history.newest()) continue;
    if (history.address != atomic.address || history.size != atomic.size) {
      if (is_sequential) continue;
      threads_.Fail(
          {Verdict::kUnsupported, "weakly ordered atomic accesses of mixed sizes", atomic.address});
    }
    if (guesses_.IsUsedStale(atomic.address) || NewestIsCause(history, self())) {
      AddOlderCandidates(history, oldest, use, readings);
    }
  }
  if (guesses_.Uses(Feature::kEarlyStores)) {
    DropThoseAfterEarlyStores(atomic, use != Use::kStore && Acquires(order), readings);
  }
  return readings;
}

void Atomics::AddOlderCandidates(const StoreHistory& history, uint32_t oldest, Use use,
                                 Readings& readings) {
  for (uint32_t store = history.newest(); store-- > oldest;) {
    if (use != Use::kLoad && history.stores[store].is_taken) continue;
    // Old stores are so seldom of use to seq_cst operations that their causes stay worth tracking.
    if (guesses_.HasWeakOrder(history.address)) guesses_.NoteStaleUse(history.address);
    if (store > 0 || !history.has_gap) {
      readings.push_back({history.stores[store].value, history.newest() - store});
      continue;
    }
    const auto guess = history.guesses.find(threads_.self());
    if (guess != history.guesses.end()) lessons_.Learn(guess->second);
    if (history.has_overflowed) SayTooManyStores();
  }
}

void Atomics::SayTooManyStores() {
  step_.Say(Note::kNarrowed,
            fmt::format("a thread could use a store that {} others have followed", kMaxStores - 1));
}

// A replay guesses nothing, and so may have a choice where the search had none. It always asks.
uint32_t Atomics::Choose(size_t count) {
  if (count == 0) Abandon();
  if (count > 1 || is_format_one()) return step_.Choose(count);
  if (!rules_.Has(Reduction::kMergedSteps)) step_.chooser->Choose(1);
  if (step_.observer != nullptr) step_.observer->OnChoice(0);
  return 0;
}

void Atomics::PassThroughPrimitive(const Pending& pending) {
  if (is_format_one()) return;
  const bool has_location = InArena(pending.object);
  switch (pending.operation) {
    case Operation::kLoad:
    case Operation::kStore:
    case Operation::kUpdate:
    case Operation::kCompareExchange:
    case Operation::kFence:
    case Operation::kChoose:
    case Operation::kYield:
    case Operation::kSpawn:
    case Operation::kJoin:
      return;
    case Operation::kFutexWait:  // It reads the newest store.
      if (const size_t index = histories.Find(pending.object); index < histories.size()) {
        histories.Raise(index, self(), Only(kSeen, histories[index].newest()));
      }
      [[fallthrough]];
    case Operation::kFutexWake:
    case Operation::kWait:
    case Operation::kNotifyOne:
    case Operation::kNotifyAll:
      PassCauses(histories, guesses_, self(), pending.object, Use::kUpdate);
      break;
    default:
      break;
  }
  histories.Flow(kKernelAgent, self(), Only(kCauses));
  histories.Flow(self(), kKernelAgent, Only(kCauses));

  // A primitive's state, and the clock, are themselves seq_cst.
  if (!constrains_order()) return;
  const Agent location = has_location ? LocationAgent(pending.object) : kKernelAgent;
  if (Observes(pending)) histories.Flow(self(), location, Only(kSequenced));
  histories.Flow(location, self(), Only(kSequenced));
}

}  // namespace poolproof
