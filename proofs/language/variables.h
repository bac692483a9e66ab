// What the systems speak of: the components' fields, and the places where threads are counted.

#ifndef POOLPROOF_PROOFS_LANGUAGE_VARIABLES_H_
#define POOLPROOF_PROOFS_LANGUAGE_VARIABLES_H_

#include <cstdint>

namespace poolproof::proofs {

// All that one thread can see of a component. A flag is 0 or 1.
struct Fields {
  int64_t core = 0, max = 0, capacity = 0, keep = 0, eager = 0, grows = 0;
  int64_t queued = 0, sleepers = 0, closed = 0, workers = 0, busy = 0;
  int64_t taken = 0, slots_closed = 0;
  int64_t wanted = 0, limit = 0, seen = 0, evicts = 0, held = 0;
};

// The condition variables.
enum class Condition { kNone, kNotEmpty, kNotFull, kChanged };

struct Variable {
  enum class Kind {
    kSetting,   // Never changes.
    kLocked,    // Guarded by the queue's lock.
    kAtomic,    // Part of WorkerSlots' word.
    kArgument,  // Belongs to the thread that takes the step, so a proof allows every value.
    kActive,    // Counts the threads at a place from which they can go on.
    kAsleep,    // Counts the threads that wait at a place and have not been woken.
    kTally,     // Counts what has happened, such as the calls that have had some result.
  };

  Kind kind;
  const char* name;
  const char* meaning;
  int64_t Fields::* field = nullptr;
  Condition sleeps_on = Condition::kNone;
  const Variable* wakes_to = nullptr;
};

using Kind = Variable::Kind;

constexpr Variable Active(const char* name, const char* meaning) {
  return {Kind::kActive, name, meaning};
}
constexpr Variable Asleep(const char* name, const char* meaning, Condition on, const Variable& to) {
  return {Kind::kAsleep, name, meaning, nullptr, on, &to};
}
constexpr Variable Tally(const char* name, const char* meaning) {
  return {Kind::kTally, name, meaning};
}

inline constexpr Variable kCore = {Kind::kSetting, "core", "core size", &Fields::core};
inline constexpr Variable kMax = {Kind::kSetting, "max", "most workers", &Fields::max};
inline constexpr Variable kCapacity = {Kind::kSetting, "capacity", "most that may wait",
                                       &Fields::capacity};
inline constexpr Variable kKeep = {Kind::kSetting, "keep", "size at which expiry stops",
                                   &Fields::keep};
inline constexpr Variable kEager = {Kind::kSetting, "eager", "the order is core, max, queue",
                                    &Fields::eager};
inline constexpr Variable kGrows = {Kind::kSetting, "grows", "submissions start workers",
                                    &Fields::grows};

inline constexpr Variable kQueued = {Kind::kLocked, "queued", "length of the queue",
                                     &Fields::queued};
inline constexpr Variable kSleepers = {Kind::kLocked, "sleepers", "not_empty_.sleepers()",
                                       &Fields::sleepers};
inline constexpr Variable kClosed = {Kind::kLocked, "closed", "the queue is closed",
                                     &Fields::closed};
inline constexpr Variable kWorkers = {Kind::kLocked, "workers", "Crew::workers_", &Fields::workers};
inline constexpr Variable kBusy = {Kind::kLocked, "busy", "Crew::busy_", &Fields::busy};

inline constexpr Variable kTaken = {Kind::kAtomic, "taken", "worker slots taken", &Fields::taken};
inline constexpr Variable kSlotsClosed = {Kind::kAtomic, "slots-closed", "the slots are closed",
                                          &Fields::slots_closed};

inline constexpr Variable kWanted = {Kind::kArgument, "wanted", "slots this thread asks for",
                                     &Fields::wanted};
inline constexpr Variable kLimit = {Kind::kArgument, "limit", "count this thread may not pass",
                                    &Fields::limit};
inline constexpr Variable kSeen = {Kind::kArgument, "seen", "count this thread last read",
                                   &Fields::seen};
inline constexpr Variable kEvicts = {Kind::kArgument, "evicts", "this thread discards the oldest",
                                     &Fields::evicts};
inline constexpr Variable kHeld = {Kind::kArgument, "held", "slots this thread holds",
                                   &Fields::held};

}  // namespace poolproof::proofs

#endif  // POOLPROOF_PROOFS_LANGUAGE_VARIABLES_H_
