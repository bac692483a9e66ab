// One step of the machine: what steers it, what it yields, and how to watch it.

#ifndef POOLPROOF_CHECKER_MACHINE_STEP_H_
#define POOLPROOF_CHECKER_MACHINE_STEP_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "checker/abi/layout.h"
#include "checker/abi/operation.h"
#include "checker/abi/verdict.h"
#include "checker/machine/effects.h"

namespace poolproof {

// Settles whatever a step leaves open: which waiter wakes, which store is read, and so on.
class Chooser {
 public:
  virtual uint32_t Choose(uint32_t count) = 0;

 protected:
  ~Chooser() = default;
};

struct Failure {
  enum class About { kPlace, kWholeObject, kMissingFunction };

  bool operator==(const Failure&) const = default;

  Verdict verdict;
  std::string message;
  Address object = 0;  // What the message is about, if anything.
  About about = About::kPlace;
};

// Something a step said, to be gathered over the whole search.
enum class Note : char {
  kReached = 1,
  kMustReach,
  kBound,     // A remark for the verdict's line.
  kNarrowed,  // Executions were left out, so the program cannot be verified.
  kSizes,
  kProperties,
};

// Something a thread did, for a trace.
struct Event {
  enum class Kind {
    kRead,
    kWrite,
    kAtomicRead,
    kAtomicWrite,
    kCreate,   // A variable or block begins.
    kDestroy,  // It ends.
    kEnd,      // A destructor ends some of its bytes.
    kTake,     // A lock or the like was taken.
    kGive,
    kOperation,
    kSpawn,  // `value` is the other thread's slot, as for kJoin.
    kJoin,
    kSleep,
    kWoken,
    kWokenSpuriously,
    kTimedOut,
    kExit,
  };

  Kind kind;
  Operation operation;
  Address object = 0;
  uint64_t size = 0;
  std::optional<uint64_t> value = std::nullopt;  // For a plain write, see memory at the next event.
  uint32_t age = 0;  // How many later stores an atomic access passed over.
  // The instruction. If absent, it is the call that poolproof_frame is making.
  std::optional<Site> site = std::nullopt;
  bool is_early = false;  // An atomic store, made before a load that precedes it.
};

class Observer {
 public:
  // The thread goes ahead with its next operation. Without reduction, each is a step of its own.
  virtual void OnOperation(Slot /*thread*/) {}
  virtual void OnChoice(uint32_t /*choice*/) {}
  // These run on the thread's own stack.
  virtual void OnEvent(const Event& /*event*/) {}
  virtual void OnFailure(const Failure& /*failure*/) {}

 protected:
  ~Observer() = default;
};

// The step in progress, or the last one.
struct Step {
  uint32_t Choose(uint32_t count) {
    if (count == 1) return 0;
    ++choices;
    const uint32_t choice = chooser->Choose(count);
    if (observer != nullptr) observer->OnChoice(choice);
    return choice;
  }

  // A replay needs only what came of these, which Announce puts in the schedule as one choice.
  uint32_t ChooseUnseen(uint32_t count) {
    ++choices;
    return chooser->Choose(count);
  }
  void Announce(uint32_t choice) const {
    if (observer != nullptr) observer->OnChoice(choice);
  }

  void Show(const Event& event) const {
    if (observer != nullptr) observer->OnEvent(event);
  }

  // Notes are stored one after another, each ended by a null character.
  void Say(Note note, std::string_view text) {
    notes += static_cast<char>(note);
    notes += text;
    notes += '\0';
  }

  Chooser* chooser = nullptr;
  Observer* observer = nullptr;
  std::function<bool()> out_of_time;  // Asked now and then during a long step.

  Effects effects;
  std::string notes;
  std::optional<Failure> failure;
  uint32_t choices = 0;
  uint64_t work = 0;      // Of all steps so far, counting an ordinary one as 1.
  bool spurious = false;  // No implementation is obliged ever to take this step.
  bool ended_program = false;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_STEP_H_
