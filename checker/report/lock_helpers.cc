#include "checker/report/lock_helpers.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace poolproof {
namespace {

using Kind = Event::Kind;
using Lines = std::set<SourceLine>;

bool Locks(const Event& event) { return event.kind == Kind::kTake && TakesLock(event.operation); }
bool Unlocks(const Event& event) {
  return event.kind == Kind::kGive && event.operation == Operation::kUnlock;
}

// The holder is the outermost function in which the two stacks differ.
void AddFramesInsideHolder(const Position::Stack& lock, const Position::Stack& unlock,
                           Lines& helpers) {
  if (lock.size() == lock.capacity() || unlock.size() == unlock.capacity()) return;
  const auto [in_lock, in_unlock] =
      std::mismatch(lock.rbegin(), lock.rend(), unlock.rbegin(), unlock.rend());
  if (in_lock == lock.rend() || in_unlock == unlock.rend()) return;
  const auto add = [&](const Location* frame) { helpers.insert(frame->source); };
  std::for_each(in_lock + 1, lock.rend(), add);
  std::for_each(in_unlock + 1, unlock.rend(), add);
}

Lines FindHelpers(const Recording& recording) {
  Lines helpers;
  std::map<std::pair<uint32_t, Place>, const Action*> locked_by;
  for (const RecordedOperation& operation : recording.operations) {
    for (const Action& action : operation.actions) {
      const std::pair hold(operation.thread, action.place);
      if (Locks(action.event)) locked_by[hold] = &action;
      if (!Unlocks(action.event)) continue;
      if (const auto lock = locked_by.extract(hold)) {
        AddFramesInsideHolder(lock.mapped()->position.stack, action.position.stack, helpers);
      }
    }
  }
  return helpers;
}

void Skip(const Lines& helpers, Position::Stack& stack) {
  while (stack.size() > 1 && helpers.contains(stack.front()->source)) stack.erase(stack.begin());
}

}  // namespace

void SkipLockHelpers(Recording& recording) {
  const Lines helpers = FindHelpers(recording);
  for (RecordedOperation& operation : recording.operations) {
    for (Action& action : operation.actions) {
      if (Locks(action.event) || Unlocks(action.event)) Skip(helpers, action.position.stack);
    }
    for (Paused& thread : operation.after.threads) {
      if (thread.pending.need == Pending::Need::kResource) Skip(helpers, thread.position.stack);
    }
  }
}

}  // namespace poolproof
