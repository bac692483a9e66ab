// System: a component as a list of atomic steps, for any number of threads.
//
// The state is the component's fields and, for each place in the code, how many threads are there.
// All but the settings start at 0. A step moves one thread from one place to another. It reads only
// Fields, never where other threads are, so a thread can check its own steps: see tie/monitor.h.

#ifndef POOLPROOF_PROOFS_LANGUAGE_SYSTEM_H_
#define POOLPROOF_PROOFS_LANGUAGE_SYSTEM_H_

#include <string_view>

#include "proofs/language/term.h"
#include "proofs/language/variables.h"

namespace poolproof::proofs {

// What the C++ does in a step.
enum class Event {
  kCall,     // Enters the component.
  kSection,  // Holds the lock, until it unlocks or waits.
  kRead,     // Reads the slots' word without the lock. A failed compare-and-swap is a read.
  kUpdate,   // Changes that word without the lock.
  kStart,    // Starts a thread.
  kFailedStart,
  kTask,  // Runs a task.
  kWake,  // Times out or wakes spuriously. The prover adds one for each place of sleep.
};

struct Change {
  const Variable* variable;
  Term by;
};

// Every term is evaluated in the state before the step.
struct Transition {
  const char* verb;
  const char* function;  // The C++ that it stands for.
  Event event = Event::kSection;
  const Variable* from = nullptr;
  Term takes = 1;  // A place may count the slots that threads hold, of which one can have many.
  Term when = kAlways;
  const Variable* to = nullptr;
  Term gives = 1;
  const Variable* spawns = nullptr;  // Where the new thread begins.
  List<Change, 4> changes = {};
  Condition wakes_one = Condition::kNone;
  Term wakes_one_if = kAlways;
  List<Condition, 3> wakes_all = {};
  char name[64] = {};  // "place: verb", filled in by Named.
};

constexpr Transition Named(Transition transition) {
  char* end = transition.name;
  const char* const place = transition.from != nullptr ? transition.from->name : "call";
  for (const std::string_view part : {place, ": ", transition.verb}) {
    for (const char letter : part) *end++ = letter;
  }
  return transition;
}

struct System {
  constexpr void Add(const Transition& transition) { transitions.Add(Named(transition)); }

  // A call may begin at any time.
  constexpr void AddCall(const char* function, const Variable& place, const Term& when = kAlways) {
    Add({.verb = function,
         .function = function,
         .event = Event::kCall,
         .when = when,
         .to = &place});
  }

  const char* name;
  Term allowed;  // The settings and arguments for which the proof holds.
  List<Transition, 64> transitions = {};
};

inline constexpr Term kOpen = kClosed == 0;

}  // namespace poolproof::proofs

#endif  // POOLPROOF_PROOFS_LANGUAGE_SYSTEM_H_
