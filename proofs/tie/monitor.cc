#include "proofs/tie/monitor.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <utility>

#include "checker/model.h"

namespace poolproof::proofs {
namespace {

constexpr int kConditions = 4;
constexpr int kEveryone = 1000;
constexpr const char* kConditionNames[] = {"", "not_empty_", "not_full_", "changed_"};
constexpr const Variable* kShared[] = {&kQueued, &kSleepers, &kClosed,     &kWorkers,
                                       &kBusy,   &kTaken,    &kSlotsClosed};

// What a thread was seen to do.
struct Step {
  Event event;
  int64_t word_before = 0;
  int64_t word_after = 0;
  bool used_word = false;
  int wakes[kConditions] = {};  // 0 where nobody waits.
  Condition ends_in = Condition::kNone;
};

const Subject* subject = nullptr;
thread_local Actor* actor = nullptr;
thread_local bool has_lock = false;

// Guarded by the component's lock.
Step section;
Fields published;  // As the last hold of the lock left them. They start at 0, as in the proofs.
int waiters[kConditions];

int IndexOf(const void* condition_variable) {
  const Condition condition = subject->Identify(condition_variable);
  Check(condition != Condition::kNone, "conformance: the proof knows of no such condition");
  return static_cast<int>(condition);
}

// A step, with the fields on either side of it.
class Matcher {
 public:
  explicit Matcher(const Step& step) : step_(step), before_(subject->settings), after_() {
    if (actor != nullptr) {
      for (const Variable* own : {&kWanted, &kLimit, &kSeen, &kEvicts}) {
        before_.*own->field = actor->arguments.*own->field;
      }
    }
    if (step.event == Event::kSection) {
      subject->ReadLocked(after_);
      for (const Variable* shared : kShared) {
        before_.*shared->field = std::exchange(published.*shared->field, after_.*shared->field);
      }
    }
    subject->Decode(step.word_before, before_);
    subject->Decode(step.word_after, after_);
  }

  // Moves the actor along the first transition that fits. Null if the step is a mere stutter.
  const Transition* Follow(const Variable* entry = nullptr) {
    if (actor != nullptr) {
      for (const Transition& transition : subject->system.transitions) {
        if (transition.event != step_.event || (entry != nullptr && transition.to != entry))
          continue;
        if (!Fits(transition)) continue;
        actor->Add(transition.from, -ValueOf(transition.takes));
        actor->Add(transition.to, ValueOf(transition.gives));
        Reach(transition.name);
        return &transition;
      }
    }
    const bool may_stutter =
        step_.event == Event::kRead || (actor == nullptr && step_.event == Event::kSection);
    static constexpr Transition kStutter = {"", ""};
    if (!may_stutter || !Fits(kStutter)) Reject();
    return nullptr;
  }

  bool IsAllowed() const { return ValueOf(subject->system.allowed) != 0; }

 private:
  int64_t ValueOf(const Term& term) const {
    return Evaluate(term, [this](const Term::Node& node) -> int64_t {
      if (node.op == Term::Op::kNumber) return node.number;
      Check(node.variable->field != nullptr, "a transition reads what no thread can see");
      return before_.*node.variable->field;
    });
  }

  bool Fits(const Transition& transition) {
    if (transition.from != nullptr) {
      before_.held = actor->CountAt(transition.from);
      if (before_.held == 0 || before_.held < ValueOf(transition.takes)) return false;
    }
    const Condition waits = transition.to != nullptr ? transition.to->sleeps_on : Condition::kNone;
    return waits == step_.ends_in && ValueOf(transition.when) != 0 && ChangesMatch(transition) &&
           WakesMatch(transition);
  }

  bool ChangesMatch(const Transition& transition) const {
    for (const Variable* shared : kShared) {
      int64_t expected = before_.*shared->field;
      for (const Change& change : transition.changes) {
        if (change.variable == shared) expected += ValueOf(change.by);
      }
      if (after_.*shared->field != expected) return false;
    }
    return true;
  }

  bool WakesMatch(const Transition& transition) const {
    if (step_.event != Event::kSection) return true;
    for (int index = 1; index < kConditions; ++index) {
      if (waiters[index] == 0) continue;
      const auto condition = static_cast<Condition>(index);
      int expected = transition.wakes_one == condition && ValueOf(transition.wakes_one_if) ? 1 : 0;
      if (std::ranges::contains(transition.wakes_all, condition)) expected = kEveryone;
      if (step_.wakes[index] != expected) return false;
    }
    return true;
  }

  [[noreturn, gnu::noinline]] void Reject() const {
    char text[512] = "conformance: no proved step";
    const auto say = [&](const char* format, auto... values) {
      const size_t used = std::strlen(text);
      std::snprintf(text + used, sizeof text - used, format, values...);
    };
    for (size_t index = 0; actor != nullptr && index < std::size(actor->tokens); ++index) {
      if (const Variable* place = actor->tokens[index].place) say(" from `%s`", place->name);
    }
    say("%s", " does this:");
    for (const Variable* shared : kShared) {
      const int64_t before = before_.*shared->field;
      const int64_t after = after_.*shared->field;
      if (before != 0 || after != 0) say(" %s %ld -> %ld,", shared->name, before, after);
    }
    for (int index = 1; index < kConditions && step_.event == Event::kSection; ++index) {
      if (waiters[index] == 0) continue;
      const int wakes = step_.wakes[index];
      const char* const whom = wakes == 0 ? "nobody" : wakes == kEveryone ? "all" : "some";
      say(" wakes %s on %s,", whom, kConditionNames[index]);
    }
    say(step_.ends_in == Condition::kNone ? " and goes on%s" : " and waits on %s",
        kConditionNames[static_cast<int>(step_.ends_in)]);
    Fail(text);
  }

  const Step& step_;
  Fields before_;
  Fields after_;
};

const Transition* TakeStep(Event event) {
  Check(!has_lock, "conformance: a task or a thread starts under the lock");
  return Matcher({event}).Follow();
}

void EndSection(Condition ends_in) {
  if (!section.used_word) subject->LoadWord();
  section.ends_in = ends_in;
  Matcher(section).Follow();
  has_lock = false;
}

void Notify(const void* condition_variable, int count) {
  Check(has_lock, "conformance: a notification without the lock");
  int& wakes = section.wakes[IndexOf(condition_variable)];
  wakes = std::min(wakes + count, kEveryone);
}

}  // namespace

Subject::Subject(const System& proved, const Fields& its_settings)
    : system(proved), settings(its_settings) {
  subject = this;
}

Subject::~Subject() { subject = nullptr; }

Actor::Actor(const Variable& entry, const Fields& its_arguments)
    : arguments(its_arguments), outer_(std::exchange(actor, this)) {
  const Step call = {Event::kCall};
  Matcher matcher(call);
  Check(matcher.IsAllowed(), "the proof does not cover these settings or arguments");
  matcher.Follow(&entry);
}

Actor::Actor(Spawned spawned) : arguments(), outer_(std::exchange(actor, this)) {
  Add(spawned.place, 1);
}

Actor::~Actor() { actor = outer_; }

void Actor::Returns(const Variable& result, int64_t count) {
  Check(CountAt(&result) == count, "conformance: the result is not the one that the proof gives");
  Add(&result, -count);
  ReturnsNothing();
}

void Actor::ReturnsNothing() {
  for (const Tokens& held : tokens) {
    Check(held.place == nullptr, "conformance: a call or a worker ends before its last step");
  }
}

int64_t Actor::CountAt(const Variable* place) const {
  for (const Tokens& held : tokens) {
    if (held.place == place) return held.count;
  }
  return 0;
}

void Actor::Add(const Variable* place, int64_t count) {
  if (place == nullptr || count == 0) return;
  Tokens* held = std::ranges::find(tokens, place, &Tokens::place);
  if (held == std::end(tokens)) held = std::ranges::find(tokens, nullptr, &Tokens::place);
  Check(held != std::end(tokens), "conformance: a thread is at too many places");
  held->count += count;
  held->place = held->count == 0 ? nullptr : place;
}

namespace observe {

void Lock() {
  Check(!has_lock, "conformance: the proof knows of only one lock");
  has_lock = true;
  section = {Event::kSection};
}

void Unlock() { EndSection(Condition::kNone); }

void Wait(const void* condition_variable) {
  const int index = IndexOf(condition_variable);
  EndSection(static_cast<Condition>(index));
  ++waiters[index];
}

void Wake(const void* condition_variable) {
  --waiters[IndexOf(condition_variable)];
  for (Actor::Tokens& held : actor->tokens) {
    if (held.place != nullptr && held.place->wakes_to != nullptr) held.place = held.place->wakes_to;
  }
  Lock();
}

void NotifyOne(const void* condition_variable) { Notify(condition_variable, 1); }
void NotifyAll(const void* condition_variable) { Notify(condition_variable, kEveryone); }

void Atomic(const void* atomic, Event event, int64_t before, int64_t after) {
  if (!subject->IsWord(atomic)) return;
  if (has_lock) {
    Check(section.word_before == section.word_after,
          "conformance: a hold of the lock uses the slots again after changing them");
    section.word_before = before;
    section.word_after = after;
    section.used_word = true;
    return;
  }
  Matcher({event, before, after}).Follow();
  if (actor == nullptr) return;
  Fields seen = {};
  subject->Decode(before, seen);
  actor->arguments.seen = seen.taken;
}

Actor::Spawned Start() { return {TakeStep(Event::kStart)->spawns}; }
void FailedStart() { TakeStep(Event::kFailedStart); }
void Task() { TakeStep(Event::kTask); }

}  // namespace observe
}  // namespace poolproof::proofs
