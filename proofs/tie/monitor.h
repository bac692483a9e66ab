// Monitor: checks that each step a thread takes in the real code is a step of a proved system.
//
// It is told of every use of the lock, the condition variables and the slots' word (spies.h). From
// those it assembles a step, and looks for a transition that starts at this thread's place, is
// enabled, changes the fields in just that way, wakes the same sleepers and ends in the same wait.
//
// Other threads may change the word during a hold of the lock, so the hold counts as happening at
// its last use of the word. That is sound because steps without the lock see nothing else.
//
// Its own state belongs to one thread or is guarded by the component's lock, so it orders nothing.

#ifndef POOLPROOF_PROOFS_TIE_MONITOR_H_
#define POOLPROOF_PROOFS_TIE_MONITOR_H_

#include <cstdint>

#include "proofs/language/system.h"

namespace poolproof::proofs {

// The component being watched. A program has one, made before it starts a thread.
class Subject {
 public:
  Subject(const System& proved, const Fields& its_settings);
  Subject(const Subject&) = delete;

  // Each stores what it knows in `fields`.
  virtual void ReadLocked(Fields& /*fields*/) const {}
  virtual void Decode(int64_t /*word*/, Fields& /*fields*/) const {}

  virtual Condition Identify(const void* /*condition_variable*/) const { return Condition::kNone; }
  virtual bool IsWord(const void* /*atomic*/) const { return false; }
  virtual void LoadWord() const {}

  const System& system;
  const Fields settings;

 protected:
  ~Subject();
};

// One call of the component, or one worker's life. Outside any, a thread may change nothing.
class Actor {
 public:
  struct Tokens {
    const Variable* place = nullptr;
    int64_t count = 0;
  };

  struct Spawned {
    const Variable* place;
  };

  explicit Actor(const Variable& entry, const Fields& its_arguments = {});
  explicit Actor(Spawned spawned);
  Actor(const Actor&) = delete;
  ~Actor();

  // Each fails unless the system has reached the same result, and holds nothing else.
  void Returns(const Variable& result, int64_t count = 1);
  void ReturnsNothing();

  int64_t CountAt(const Variable* place) const;
  void Add(const Variable* place, int64_t count);

  Fields arguments;
  Tokens tokens[4];  // Several only while it holds slots.

 private:
  Actor* const outer_;  // A task may call its own pool.
};

// What the running thread has just done, or is about to do.
namespace observe {

void Unlock();
void Wait(const void* condition_variable);
void Wake(const void* condition_variable);
void NotifyOne(const void* condition_variable);
void NotifyAll(const void* condition_variable);
void Lock();
void Atomic(const void* atomic, Event event, int64_t before, int64_t after);
Actor::Spawned Start();
void FailedStart();
void Task();

}  // namespace observe
}  // namespace poolproof::proofs

#endif  // POOLPROOF_PROOFS_TIE_MONITOR_H_
