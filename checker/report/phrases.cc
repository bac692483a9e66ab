#include "checker/report/phrases.h"

#include <fmt/format.h>

#include <algorithm>

#include "checker/report/story.h"
#include "checker/report/verbs.h"

namespace poolproof {
namespace {

using Kind = Event::Kind;
using Need = Pending::Need;

// The library's names for what is one operation to the machine as well.
constexpr std::string_view kPrimitives[] = {"mutex", "_lock", "lock_guard", "atomic",
                                            "condition_variable"};

bool IsPrimitive(std::string_view name) {
  return name != "condition_variable_any" &&
         std::ranges::any_of(kPrimitives,
                             [&](std::string_view each) { return name.contains(each); });
}

bool IsInternal(const Named& subject, const Position& position) {
  const Location* const call = position.call;
  if (call == nullptr || position.stack.empty() || subject.is_scalar()) return false;
  if (subject.type != nullptr && IsPrimitive(subject.type->name)) return false;
  if (call->owner.empty())
    return call->source.function == "call_once" || call->source.function == "async";
  return !IsPrimitive(call->owner);
}

// "queue_.push()".
std::string CallOn(const Named& subject, const Location& call) {
  const std::string& name = call.source.function;
  const std::string function = name + "()";
  const std::string_view owner = call.owner == "__basic_future" ? "future" : call.owner;
  const bool says_more = !owner.empty() && !owner.starts_with('_') && !name.contains(owner);
  std::string qualified = says_more ? fmt::format("{}::{}", owner, function) : function;
  if (subject.type == nullptr || subject.type->name.starts_with('_')) return qualified;
  if (owner.empty() || !owner.contains(subject.type->name)) {
    return fmt::format("{} on {}", qualified, subject.text);
  }
  if (name == "operator()") return subject.text + "()";
  if (name == "operator=") return subject.text + " = ...";
  return subject.Member(function);
}

// The guard of a function's static variable has no name.
std::string WithVerb(Operation operation, const Named& subject) {
  const bool initialises = operation == Operation::kBeginOnce ||
                           operation == Operation::kSkipOnce || operation == Operation::kEndOnce;
  return fmt::format("{} {}", VerbOf(operation),
                     initialises && subject.type == nullptr ? "a static" : subject.text);
}

std::string TimePasses(uint64_t nanoseconds) {
  const auto [size, unit] = nanoseconds >= 1'000'000'000 ? std::pair(1e9, "s")
                            : nanoseconds >= 1'000'000   ? std::pair(1e6, "ms")
                            : nanoseconds >= 1000        ? std::pair(1e3, "us")
                                                         : std::pair(1.0, "ns");
  return fmt::format("{} {} pass", static_cast<double>(nanoseconds) / size, unit);
}

std::string Wakes(const Action& action) {
  return action.threads.empty() ? "wakes nobody" : "wakes " + ThreadNames(action.threads);
}

std::string DescribeInternal(const Action& action, const std::string& call) {
  switch (action.event.kind) {
    case Kind::kWoken:
      return "wake in " + call;
    case Kind::kWokenSpuriously:
      return "wake spuriously in " + call;
    case Kind::kTimedOut:
      return "time out in " + call;
    default:
      if (action.event.kind == Kind::kAtomicRead && action.event.age > 0) return call + " (stale)";
      return action.threads.empty() ? call : fmt::format("{}: {}", call, Wakes(action));
  }
}

std::string HeldBy(Place lock, const Moment& moment) {
  std::vector<uint32_t> owners;
  for (const Hold& hold : moment.holds) {
    if (hold.lock == lock) owners.push_back(hold.thread);
  }
  if (owners.empty()) return "";
  const bool has_ended = owners.size() == 1 && moment.Find(owners[0]) == nullptr;
  return fmt::format(", held by {}{}", ThreadNames(owners), has_ended ? ", which has ended" : "");
}

}  // namespace

std::string ThreadNames(const std::vector<uint32_t>& threads) {
  std::string text;
  for (size_t index = 0; index < threads.size(); ++index) {
    if (index > 0) text += index + 1 == threads.size() ? " and " : ", ";
    text += ThreadName(threads[index]);
  }
  return text;
}

Named Phrases::SubjectOf(Place place, uint64_t size, const Position& position) {
  return names.Of(place, std::max<uint64_t>(size, 1),
                  position.call != nullptr ? position.call->owner : "");
}

Named Phrases::SubjectOf(const Action& action) {
  return SubjectOf(action.place, action.event.size, action.position);
}

bool Phrases::IsInternal(const Action& action) {
  const Kind kind = action.event.kind;
  return action.event.object != 0 && kind != Kind::kCreate && kind != Kind::kDestroy &&
         kind != Kind::kEnd && poolproof::IsInternal(SubjectOf(action), action.position);
}

std::string Phrases::Describe(const Action& action, const RecordedOperation& operation) {
  const Event& event = action.event;
  if (event.operation == Operation::kLetTimePass) return TimePasses(event.value.value_or(0));
  const Named subject = SubjectOf(action);
  if (action.place.object != nullptr && event.operation == Operation::kReuseAddress) {
    return "allocate at the old address of " + names.Of(*action.place.object);
  }
  if (action.place.object != nullptr && event.operation == Operation::kFindLower) {
    const Object* const higher = action.target.object;
    return fmt::format("find {} at a lower address than {}", names.Of(*action.place.object),
                       higher != nullptr ? names.Of(*higher) : "another block");
  }
  if (IsInternal(action)) return DescribeInternal(action, CallOn(subject, *action.position.call));
  switch (event.kind) {
    case Kind::kRead:
    case Kind::kWrite:
      return WithVerb(event.operation, subject) +
             (subject.is_scalar() ? DescribeValue(action) : "");
    case Kind::kAtomicRead:
    case Kind::kAtomicWrite:
      return DescribeAtomic(action, operation);
    case Kind::kEnd:
      return WithVerb(event.operation, subject);
    case Kind::kCreate:
    case Kind::kDestroy:
      if (action.place.object == nullptr) return "destroy variables";
      return fmt::format("{} {}",
                         !action.place.object->allocation ? VerbOf(event.operation)
                         : event.kind == Kind::kCreate    ? "allocate"
                                                          : "free",
                         names.Of(*action.place.object));
    case Kind::kSpawn:
    case Kind::kJoin:
      return (event.kind == Kind::kSpawn ? "start " : "join ") + ThreadNames(action.threads);
    case Kind::kSleep:
    case Kind::kWoken:
    case Kind::kWokenSpuriously:
    case Kind::kTimedOut:
      return fmt::format("{} on {}", VerbOf(event.operation), subject.text);
    default:
      break;
  }
  if (event.operation == Operation::kFindBusy) return fmt::format("find {} busy", subject.text);
  if (event.object == 0 || event.operation == Operation::kFailSpuriously) {
    return event.value ? fmt::format("{} {}", VerbOf(event.operation), *event.value)
                       : std::string(VerbOf(event.operation));
  }
  return WithVerb(event.operation, subject) + (event.value ? ": " + Wakes(action) : "");
}

std::string Phrases::DescribeValue(const Action& action) {
  if (!action.event.value) return "";
  const std::string value =
      names.Value(SubjectOf(action), *action.event.value, action.event.size, action.target);
  const bool reads = action.event.kind == Kind::kRead || action.event.kind == Kind::kAtomicRead;
  return (reads ? ": " : " = ") + value;
}

std::string Phrases::DescribeAtomic(const Action& action, const RecordedOperation& operation) {
  const Event& event = action.event;
  const Named subject = SubjectOf(action);
  if (event.operation == Operation::kInternal) return "use " + subject.text;
  const char* const early = event.is_early ? " (early)" : "";
  if (event.operation == Operation::kUpdate) {
    const Action& load = *(&action - 1);
    return fmt::format("{} {}{} -> {}{}", VerbOf(operation.kind), subject.text, DescribeValue(load),
                       names.Value(subject, event.value.value_or(0), event.size, action.target),
                       early);
  }
  const bool fails = operation.kind == Operation::kCompareExchange;
  std::string text = fails ? fmt::format("compare-exchange {} fails", subject.text)
                           : WithVerb(event.operation, subject);
  text += DescribeValue(action) + early;
  if (event.age == 0) return text;
  return text + (event.kind == Kind::kAtomicRead ? " (stale)" : " (already overwritten)");
}

std::string Phrases::DescribeAccess(const Action& action) {
  const Kind kind = action.event.kind;
  if ((kind == Kind::kCreate || kind == Kind::kDestroy) && action.place.object != nullptr) {
    const bool is_block = action.place.object->allocation.has_value();
    return fmt::format("{} {}",
                       kind == Kind::kCreate ? "creates"
                       : is_block            ? "frees"
                                             : "ends the life of",
                       names.Of(*action.place.object));
  }
  const Named subject = SubjectOf(action);
  if (kind == Kind::kEnd) return "destroys " + subject.text;
  const bool reads = kind == Kind::kRead || kind == Kind::kAtomicRead;
  const bool is_atomic = kind == Kind::kAtomicRead || kind == Kind::kAtomicWrite;
  std::string text =
      action.event.operation == Operation::kInternal
          ? "uses "
          : fmt::format("{}{} ", is_atomic ? "atomically " : "", reads ? "reads" : "writes");
  text += subject.text;
  if (IsInternal(action)) text += fmt::format(" in {}()", action.position.call->source.function);
  return text;
}

std::string Phrases::DescribeWait(const Paused& thread, const Moment& moment) {
  if (thread.readiness == Readiness::kReady) return "";
  const Need need = thread.pending.need;
  if (need == Need::kThreadEnd) return fmt::format("waits for {} to end", ThreadName(thread.joins));
  if (need == Need::kOthersBlocked) return "waits for the others to block";
  if (thread.pending.object == 0) return "sleeps";

  const std::string_view limit =
      thread.pending.deadline != kernel::kForever ? ", or a timeout" : "";
  const Named subject = SubjectOf(thread.object, 1, thread.position);
  if (need == Need::kWake && thread.woken) {
    return fmt::format("waits to retake {}{}", names.Of(thread.lock).text,
                       HeldBy(thread.lock, moment));
  }
  const std::string holders = need == Need::kWake ? "" : HeldBy(thread.lock, moment);
  if (poolproof::IsInternal(subject, thread.position)) {
    return fmt::format("waits in {}{}", CallOn(subject, *thread.position.call), holders);
  }
  if (need == Need::kWake) return fmt::format("waits for a notify of {}{}", subject.text, limit);
  return fmt::format("waits to {}{}{}", WithVerb(thread.pending.operation, subject), holders,
                     limit);
}

std::string Phrases::DescribePreemption(const Paused& thread) {
  const Pending& pending = thread.pending;
  const std::string verb(VerbOf(pending.operation));
  const std::string before = "preempted before ";
  if (pending.need == Need::kThreadEnd) return before + "join " + ThreadName(thread.joins);
  if (thread.object.object == nullptr) return "preempted, about to " + verb;
  if (thread.position.counts_owners) return "preempted in a shared_ptr";
  const Named subject = SubjectOf(thread.object, 1, thread.position);
  if (poolproof::IsInternal(subject, thread.position)) {
    return "preempted in " + CallOn(subject, *thread.position.call);
  }
  if (pending.need == Need::kWake) return before + "wake on " + subject.text;
  if (pending.operation == Operation::kWait) return before + "wait on " + subject.text;
  return before + WithVerb(pending.operation, subject);
}

}  // namespace poolproof
