// The program's threads: where they pause, which of them can go on, and running one of them.
//
// A thread pauses only where another thread could make a difference. Following Lipton, taking a
// lock can always be delayed and giving one back hastened, so a step may take a lock, do one
// operation whose order matters, and give locks back.

#ifndef POOLPROOF_CHECKER_MACHINE_THREADS_H_
#define POOLPROOF_CHECKER_MACHINE_THREADS_H_

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <cstdint>
#include <span>

#include "checker/abi/kernel.h"
#include "checker/machine/clock.h"
#include "checker/machine/journal.h"
#include "checker/machine/memory.h"
#include "checker/machine/step.h"

namespace poolproof {

// The most that the machine has for one thread's variables.
inline constexpr uint64_t kStackSize = kernel::kDefaultStackSize;

// The operation a thread is about to do, and what it needs first.
struct Pending {
  enum class Need : uint32_t {
    kNothing,
    kStart,          // Nothing either, but no other thread can tell when it happens.
    kResource,       // `*word` has none of `busy_bits`, or the deadline passes.
    kFlag,           // `*word` is not 0, or the deadline passes.
    kWake,           // A wake-up on `object` or the deadline, and then `*word` is free.
    kThreadEnd,      // The thread in slot `object` has ended.
    kOthersBlocked,  // No other thread is ready.
  };

  // Whether `*word` allows it. One that has been destroyed does, so that the thread reports that.
  bool IsMet() const {
    const auto address = reinterpret_cast<Address>(word);
    if (word == nullptr || (need == Need::kFlag ? *word != 0 : (*word & busy_bits) == 0))
      return true;
    return InArena(address) && !Memory::Exists(address);
  }

  bool writes() const { return Writes(operation); }

  Operation operation;
  Address object = 0;  // Its location, if it has one.
  Need need = Need::kNothing;
  const uint32_t* word = nullptr;
  uint64_t busy_bits = 0;
  kernel::Instant deadline = kernel::kForever;
};

// How an operation commutes with those of other threads.
enum class Mover { kBoth, kLeft, kRight, kNeither, kAlwaysPause };

enum class Readiness : uint8_t { kBlocked, kOnlySpuriously, kByTimeout, kReady };

struct Runnable {
  Slot slot;
  Readiness readiness;
};
using Runnables = boost::container::static_vector<Runnable, kMaxThreads>;

struct Thread {
  Pending pending;
  Fingerprint fingerprint;  // Of the registers.
  const Frame* frame;
  Address stack_top;
  uint64_t stack_size;  // What it would have natively.
  void* fiber;
  uint64_t result;
  uint32_t register_count;
  uint32_t fuel_refills;  // Since its last operation.
  bool exists;
  bool ended;
  bool detached;
  bool woken;
  bool has_fenced;  // It has run a release fence.
};

class Threads {
 public:
  Threads(const Rules& rules, Journal& journal, Memory& memory, Clock& clock, Step& step);

  // The variables of the thread's functions, after its thread-local ones, start here.
  static constexpr Address StackOf(Slot slot) { return kStacksStart + 2 * kStackSize * slot; }

  // In increasing order. Includes the threads that have ended and wait to be joined.
  std::span<const uint8_t> slots() const { return {roster_.slots, roster_.count}; }
  const Thread& operator[](Slot slot) const { return threads_[slot]; }
  Thread& Edit(Slot slot) { return journal_.Edit(threads_[slot]); }

  // The values that a paused thread will use again.
  std::span<const uint64_t> RegistersOf(Slot slot) const {
    return {registers_ + slot * kMaxRegisters, threads_[slot].register_count};
  }

  // In increasing order of slot.
  Runnables FindRunnable() const;
  Fingerprint fingerprint() const;

  // Runs the thread until it pauses, then any that it started or released.
  void Run(Runnable runnable);

  // The rest is for the running thread to call.

  Slot self() const { return self_; }
  Thread& current() { return threads_[self_]; }
  bool on_fiber() const { return on_fiber_; }
  Readiness readiness_when_resumed() const { return resumed_as_; }

  // Returns when `pending` may go ahead.
  void Await(Mover mover, const Pending& pending);
  // The operation just awaited turned out not to commute with later ones.
  void Commit() { may_commit_ = false; }
  // Some thread may now be able to go on for good, which it then does in this step.
  void NoteRelease() { released_ = true; }
  void Refuel();
  // After `calls` of these with no operation, the thread pauses when it next goes round a loop.
  void HastenPause(int64_t calls);

  uint64_t stack_limit() const { return std::min(threads_[self_].stack_size, kStackSize); }

  Slot Spawn(kernel::ThreadBody body, void* function, void* argument, uint64_t kind);
  void Remove(Slot slot);
  [[noreturn]] void Exit(uint64_t result);

  // Leave the step, which cannot be resumed.
  [[noreturn]] void Fail(Failure failure);
  [[noreturn]] void OverflowStack(uint64_t depth);
  [[noreturn]] void EndProgram();

 private:
  // An instrumented call takes several times the room of a native one.
  static constexpr uint64_t kFiberSize = 4 * kStackSize;
  static constexpr uint64_t kMaxRegisters = kFiberSize / 8;

  struct Roster {
    uint8_t count;
    uint8_t running;  // Those that have not ended.
    uint8_t slots[kMaxThreads];
  };

  Readiness ReadinessOf(const Thread& thread) const;
  bool MustPause(Mover mover, const Pending& pending) const;
  void Resume(Slot slot);
  void Suspend();
  void SaveRegisters(Slot slot);
  char* FiberStackEnd(Slot slot) const;

  const Rules& rules_;
  Journal& journal_;
  Memory& memory_;
  Clock& clock_;
  Step& step_;

  Roster roster_ = {};
  Thread threads_[kSlotCount] = {};
  uint64_t* const registers_ = Reserve<uint64_t>(kSlotCount * kMaxRegisters);
  char* const fiber_stacks_ = Reserve<char>(kSlotCount * kFiberSize);
  bool guarded_[kSlotCount] = {};

  // These last for one step.
  void* scheduler_ = nullptr;
  Slot self_ = 0;
  bool on_fiber_ = false;
  bool may_commit_ = false;
  bool released_ = false;
  Readiness resumed_as_ = Readiness::kReady;
  uint32_t operations_ = 0;
  PagedVector<Slot> ran_;
  PagedVector<uint64_t> scratch_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_THREADS_H_
