#include "checker/report/narrator.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "checker/report/findings.h"
#include "checker/report/phrases.h"

namespace poolproof {
namespace {

using Kind = Event::Kind;
using StepKind = Story::Step::Kind;

bool IsPlain(const Action& action) {
  return action.event.kind == Kind::kRead || action.event.kind == Kind::kWrite;
}

// Whether both are part of one call from the user's code into the library.
bool InSameCall(const Position& first, const Position& second) {
  return first.stack == second.stack && first.call != nullptr && second.call != nullptr &&
         first.call->source.function == second.call->source.function;
}

// Finds the plain variables through which threads affect each other: those that several use, and
// that change once they have been set up. It leaves out pointers to code and constants, whose
// values have no names.
class SharedVariables {
 public:
  SharedVariables(const Recording& recording, Phrases& phrases) {
    for (const RecordedOperation& operation : recording.operations) {
      for (const Action& action : operation.actions) {
        if (!IsPlain(action) || action.place.object == nullptr) continue;
        Use& use = uses_[action.place];
        const bool is_first = use.threads.empty() && action.place.object->address >= kStacksStart;
        use.threads.insert(operation.thread);
        if (action.event.kind != Kind::kWrite) continue;
        if (action.event.value.value_or(0) != 0 && action.target.object == nullptr) {
          const Type* const type = phrases.SubjectOf(action).type;
          use.is_nameless |= type != nullptr && type->kind == Type::Kind::kPointer;
        }
        if (is_first || IsConstructing(action.position)) {
          initial_.insert(&action);
        } else {
          use.changes = true;
        }
      }
    }
  }

  bool AreTouchedBy(const Action& action) const {
    const auto use = uses_.find(action.place);
    return use != uses_.end() && use->second.changes && use->second.threads.size() > 1 &&
           !use->second.is_nameless && !initial_.contains(&action);
  }

 private:
  struct Use {
    std::set<uint32_t> threads;
    bool changes = false;
    bool is_nameless = false;
  };

  static bool IsConstructing(const Position& position) {
    return position.call != nullptr && position.call->source.function == position.call->owner;
  }

  std::map<Place, Use> uses_;
  std::set<const Action*> initial_;
};

class Narrator {
 public:
  explicit Narrator(const Recording& recording)
      : recording_(recording), phrases_(recording.objects), shared_(recording, phrases_) {}

  Story Tell(std::optional<size_t> cycle_start) && {
    story_.thread_count = recording_.thread_count;
    for (size_t index = 0; index < recording_.operations.size(); ++index) {
      if (index == cycle_start) BeginCycle();
      TellOperation(recording_.operations[index]);
    }
    TellEnding();
    Explain(recording_, phrases_, story_);
    return std::move(story_);
  }

 private:
  void BeginCycle() {
    starts_cycle_ = true;
    last_action_ = nullptr;
    known_values_.clear();
  }

  void TellOperation(const RecordedOperation& operation) {
    const bool is_last = &operation == &recording_.operations.back();
    for (const Action& action : operation.actions) {
      if (action.event.kind == Kind::kTake) known_values_.erase(operation.thread);
      if (action.races) {
        TellAction(action, operation);
        story_.steps.back().kind = StepKind::kFailure;
        story_.steps.back().text += "  <- race";
        last_action_ = nullptr;
        racing_ = &action;
        if (is_last) return;
      } else if (IsWorthTelling(action, operation) && !IsRestOfRace(action)) {
        TellAction(action, operation);
      }
    }
    if (operation.thread == running_) last_run_ = &operation;
  }

  bool IsRestOfRace(const Action& action) const {
    return racing_ != nullptr && IsPlain(action) && InSameCall(action.position, racing_->position);
  }

  bool IsWorthTelling(const Action& action, const RecordedOperation& operation) {
    const Event& event = action.event;
    if (event.kind == Kind::kExit) return true;
    const Location* const call = action.position.call;
    if (event.operation == Operation::kInternal || action.position.stack.empty()) return false;
    if (event.kind == Kind::kCreate || event.kind == Kind::kDestroy) {
      const Object* const object = action.place.object;
      return object != nullptr && object == recording_.failed_at.object &&
             (object->allocation || event.kind == Kind::kDestroy);
    }
    if (event.kind == Kind::kGive && phrases_.IsInternal(action)) return false;
    if (action.position.counts_owners)
      return call->owner == "weak_ptr" && !IsPlain(action) && call->source.function == "lock";
    // An update tells the value that it loaded.
    if (event.kind == Kind::kAtomicRead && &action != &operation.actions.back()) {
      return (&action + 1)->event.operation != Operation::kUpdate;
    }
    if (!IsPlain(action)) return true;
    if (!shared_.AreTouchedBy(action)) return false;
    const Named subject = phrases_.SubjectOf(action);
    if (subject.is_scalar()) {
      return (call == nullptr || event.kind == Kind::kWrite) && IsNews(action, operation.thread);
    }
    return event.kind == Kind::kWrite && call != nullptr && subject.type != nullptr &&
           call->owner == subject.type->name && !call->source.function.starts_with('~') &&
           phrases_.IsInternal(action);
  }

  // A thread that reads again what it has just read or written learns nothing.
  bool IsNews(const Action& access, uint32_t thread) {
    const std::optional<uint64_t> known =
        std::exchange(known_values_[thread][access.place], access.event.value);
    return access.event.kind == Kind::kWrite || !known || known != access.event.value;
  }

  void TellAction(const Action& action, const RecordedOperation& operation) {
    std::string text = phrases_.Describe(action, operation);
    if (last_action_ != nullptr && operation.thread == running_ && Absorbs(action, text)) {
      story_.steps.back().text = std::move(text);
      SetStatuses(story_.steps.back(), operation.after);
    } else {
      Add(StepKind::kAction, operation, std::move(text), action.position);
    }
    last_action_ = &action;
    racing_ = nullptr;
  }

  // Whether one step can tell both the last action and this one. If so, `text` becomes that step's.
  bool Absorbs(const Action& action, std::string& text) {
    const std::string& last_text = story_.steps.back().text;
    if (phrases_.IsInternal(action) && InSameCall(action.position, last_action_->position)) {
      if (last_text.contains(text)) text = last_text;
      return text.starts_with(last_text);
    }
    if (last_action_->event.kind != Kind::kRead || last_action_->place != action.place)
      return false;
    return text == last_text || (action.event.kind == Kind::kWrite &&
                                 action.position.line() == last_action_->position.line());
  }

  void Add(StepKind kind, const RecordedOperation& operation, std::string text,
           const Position& position) {
    if (operation.thread != running_) TellSwitch();
    if (std::exchange(starts_cycle_, false)) story_.cycle_start = story_.steps.size();
    story_.steps.push_back({kind, operation.thread, std::move(text), position.Lines()});
    SetStatuses(story_.steps.back(), operation.after);
    running_ = operation.thread;
    last_run_ = &operation;
  }

  // A thread that does nothing worth telling is not seen to run, so this waits for one that does.
  void TellSwitch() {
    const Paused* const thread = last_run_ != nullptr ? last_run_->after.Find(running_) : nullptr;
    if (thread == nullptr) return;
    const std::string wait = phrases_.DescribeWait(*thread, last_run_->after);
    story_.steps.push_back({StepKind::kSwitch, running_,
                            wait.empty() ? phrases_.DescribePreemption(*thread) : wait,
                            thread->position.Lines()});
    SetStatuses(story_.steps.back(), last_run_->after);
  }

  void TellEnding() {
    const Failure& failure = recording_.failure;
    const RecordedOperation& last = recording_.operations.back();
    if (failure.verdict == Verdict::kDeadlock) {
      TellSwitch();
      for (const Paused& thread : last.after.threads) {
        story_.steps.push_back({StepKind::kStuck, thread.thread,
                                "blocked: " + phrases_.DescribeWait(thread, last.after),
                                thread.position.Lines()});
        SetStatuses(story_.steps.back(), last.after);
      }
    } else if (failure.verdict != Verdict::kLivelock && failure.verdict != Verdict::kDataRace) {
      Add(StepKind::kFailure, last, failure.message, recording_.failed_in);
    }
  }

  void SetStatuses(Story::Step& step, const Moment& moment) {
    step.locks.clear();
    step.waits.clear();
    for (const Hold& hold : moment.holds) {
      step.locks.push_back({hold.thread, phrases_.names.Of(hold.lock).text});
    }
    for (const Paused& thread : moment.threads) {
      std::string wait = phrases_.DescribeWait(thread, moment);
      if (!wait.empty()) step.waits.push_back({thread.thread, std::move(wait)});
    }
  }

  const Recording& recording_;
  Phrases phrases_;
  const SharedVariables shared_;
  Story story_;
  // What each thread has been shown to see since it last took a lock.
  std::map<uint32_t, std::map<Place, std::optional<uint64_t>>> known_values_;
  uint32_t running_ = 0;                         // The thread of the last step.
  const RecordedOperation* last_run_ = nullptr;  // Its latest operation.
  const Action* last_action_ = nullptr;          // Unless the last step must stay as it is.
  const Action* racing_ = nullptr;               // If the last step is an access that races.
  bool starts_cycle_ = false;
};

}  // namespace

Story Narrate(const Recording& recording, std::optional<size_t> cycle_start) {
  return Narrator(recording).Tell(cycle_start);
}

}  // namespace poolproof
