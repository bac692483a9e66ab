#include "checker/report/recording.h"

#include <algorithm>
#include <cstring>
#include <set>
#include <stdexcept>
#include <utility>

#include "checker/abi/hooks.h"
#include "checker/report/lock_helpers.h"

namespace poolproof {
namespace {

using Kind = Event::Kind;

// A long computation would otherwise fill the memory with accesses that nobody will read.
constexpr size_t kMaxAccessesPerOperation = 2000;
constexpr uint64_t kMaxBytesScanned = 512;

// The kernel shows no event for these operations.
constexpr Operation kSilent[] = {Operation::kRelease, Operation::kArrive, Operation::kYield,
                                 Operation::kReadClock};

std::optional<Effect::Kind> EffectOf(Kind kind) {
  switch (kind) {
    case Kind::kRead:
      return Effect::kRead;
    case Kind::kWrite:
    case Kind::kCreate:
    case Kind::kDestroy:
    case Kind::kEnd:
      return Effect::kWrite;
    case Kind::kAtomicRead:
      return Effect::kAtomicRead;
    case Kind::kAtomicWrite:
      return Effect::kAtomicWrite;
    default:
      return std::nullopt;
  }
}

uint64_t Load(Address address, uint64_t size) {
  uint64_t value = 0;
  std::memcpy(&value, reinterpret_cast<const void*>(address), size);
  return value;
}

class Recorder final : public ScheduleRecorder {
 public:
  // `expected` says which accesses and which object will turn out to matter.
  Recorder(const Machine& machine, const Outcome& expected, Recording& recording)
      : machine_(machine),
        race_(expected.race),
        culprit_(expected.failure && !expected.race ? expected.failure->object : 0),
        recording_(recording) {}

  void OnOperation(Slot slot) override {
    EndOperation();
    ScheduleRecorder::OnOperation(slot);
    const Thread& thread = machine_.threads()[slot];
    recording_.operations.push_back({NumberOf(slot), thread.pending.operation, {}, {}});
    woken_.erase(NumberOf(slot));
    has_raced_ = false;
    if (std::ranges::contains(kSilent, thread.pending.operation)) {
      Add({Kind::kOperation, thread.pending.operation, thread.pending.object}, thread.frame);
    }
  }

  void OnEvent(const Event& event) override {
    ScheduleRecorder::OnEvent(event);
    FinishWrite();
    TrackLifetime(event);
    if (!machine_.threads().on_fiber()) return;

    const bool races =
        race_ && !has_raced_ && IsPartOf(*race_, recording_.operations.size() - 1, event);
    if (!races && !IsWorthKeeping(event)) return;

    Action& action = Add(event, poolproof_frame);
    action.races = races;
    has_raced_ |= races;
    write_is_unfinished_ = event.kind == Kind::kWrite;
    if (event.kind == Kind::kAtomicWrite && event.value) {
      recording_.objects.NotePointer(event.object, *event.value);
    }
    TrackThreads(action);
    TrackLocks(action);
  }

  void OnFailure(const Failure& /*failure*/) override {
    FinishWrite();
    recording_.failed_in = debug_.PositionOf(poolproof_frame);
  }

  void EndOperation() {
    if (recording_.operations.empty()) return;
    FinishWrite();
    Moment& moment = recording_.operations.back().after;
    moment.holds = holds_;
    const Runnables runnables = machine_.threads().FindRunnable();
    for (const Slot slot : machine_.threads().slots()) {
      const Thread& thread = machine_.threads()[slot];
      // A thread that failed is not paused, and its frames may be on a signal handler's stack.
      if (thread.ended || (machine_.step().failure && slot == machine_.threads().self())) continue;
      const auto runnable = std::ranges::find(runnables, slot, &Runnable::slot);
      const Pending& pending = thread.pending;
      moment.threads.push_back(
          {NumberOf(slot), pending,
           runnable != runnables.end() ? runnable->readiness : Readiness::kBlocked, thread.woken,
           recording_.objects.PlaceOf(pending.object),
           recording_.objects.PlaceOf(reinterpret_cast<Address>(pending.word)),
           pending.need == Pending::Need::kThreadEnd ? NumberOf(pending.object) : 0,
           debug_.PositionOf(thread.frame)});
    }
    std::ranges::sort(moment.threads, {}, &Paused::thread);
  }

 private:
  std::vector<Action>& actions() { return recording_.operations.back().actions; }
  uint32_t self() const { return NumberOf(machine_.threads().self()); }

  bool IsWorthKeeping(const Event& event) {
    if (event.kind == Kind::kCreate || event.kind == Kind::kDestroy || event.kind == Kind::kEnd) {
      return culprit_ - event.object < event.size && actions().size() < kMaxAccessesPerOperation;
    }
    if (event.kind == Kind::kRead || event.kind == Kind::kWrite) {
      return actions().size() < kMaxAccessesPerOperation;
    }
    return event.operation != Operation::kInternal || event.kind == Kind::kTake;
  }

  Action& Add(const Event& event, const Frame* frame) {
    Objects& objects = recording_.objects;
    return actions().emplace_back(Action{event, objects.PlaceOf(event.object),
                                         debug_.PositionOf(frame),
                                         objects.PlaceOf(event.value.value_or(0))});
  }

  // A write is announced before it is done.
  void FinishWrite() {
    if (!std::exchange(write_is_unfinished_, false)) return;
    Action& write = actions().back();
    const Address start = write.event.object;
    const uint64_t size = std::min(write.event.size, kMaxBytesScanned);
    if (!Memory::Exists(start, size)) return;
    if (size <= sizeof(uint64_t)) {
      write.event.value = Load(start, size);
      write.target = recording_.objects.PlaceOf(*write.event.value);
    }
    for (Address word = start; word + sizeof word <= start + size; word += sizeof word) {
      recording_.objects.NotePointer(word, Load(word, sizeof word));
    }
  }

  void TrackLifetime(const Event& event) {
    if (event.kind == Kind::kCreate) {
      Object object = {event.object, event.size};
      if (Heap::Contains(event.object)) {
        object.allocation = {self(), debug_.PositionOf(poolproof_frame)};
        object.type = object.allocation->position.allocates;
      } else if (event.site) {
        object.name = debug_.VariableAt(*event.site).name;
        object.type = debug_.VariableAt(*event.site).type;
      }
      recording_.objects.Create(std::move(object));
    } else if (event.kind == Kind::kDestroy) {
      Object* const object = recording_.objects.Find(event.object);
      if (object != nullptr && !object->end && (object->mentioned || object->allocation)) {
        object->end = {self(), debug_.PositionOf(poolproof_frame)};
      }
    }
  }

  void TrackThreads(Action& action) {
    const Event& event = action.event;
    if (event.kind == Kind::kSpawn || event.kind == Kind::kJoin) {
      action.threads = {NumberOf(event.value.value_or(0))};
      if (event.kind == Kind::kSpawn) ++recording_.thread_count;
    } else if (event.kind == Kind::kOperation) {
      for (const Slot slot : machine_.threads().slots()) {
        if (machine_.threads()[slot].woken && woken_.insert(NumberOf(slot)).second) {
          action.threads.push_back(NumberOf(slot));
        }
      }
      std::ranges::sort(action.threads);
    }
  }

  void TrackLocks(Action& action) {
    Event& event = action.event;
    // By the C++ ABI, the first byte of a guard says that the work has been done.
    if (event.operation == Operation::kBeginOnce && Load(event.object, 1) != 0) {
      event.operation = Operation::kSkipOnce;
    }
    const bool has_owner = event.operation == Operation::kInternal || TakesLock(event.operation) ||
                           event.operation == Operation::kBeginOnce;
    if (event.kind == Kind::kTake && has_owner) holds_.push_back({action.place, self()});
    if (event.kind != Kind::kGive && event.kind != Kind::kSleep) return;
    const Place lock = event.kind == Kind::kGive ? action.place : action.target;
    const auto hold = std::ranges::find_if(
        holds_, [&](const Hold& each) { return each.lock == lock && each.thread == self(); });
    if (hold != holds_.end()) holds_.erase(hold);
  }

  const Machine& machine_;
  const std::optional<RaceDetector::Race> race_;
  const Address culprit_;
  Recording& recording_;
  const DebugInfo& debug_ = DebugInfo::Get();
  std::vector<Hold> holds_;
  std::set<uint32_t> woken_;
  bool write_is_unfinished_ = false;
  bool has_raced_ = false;
};

}  // namespace

const Paused* Moment::Find(uint32_t thread) const {
  const auto found = std::ranges::find(threads, thread, &Paused::thread);
  return found != threads.end() ? &*found : nullptr;
}

bool IsPartOf(const RaceDetector::Race& race, size_t operation, const Event& event) {
  if (operation != race.earlier.step && operation != race.later.step) return false;
  const RaceDetector::Access& access = operation == race.earlier.step ? race.earlier : race.later;
  return race.address - event.object < event.size && EffectOf(event.kind) == access.kind;
}

Recording Record(Machine& machine, const Schedule& schedule) {
  Recording recording;
  Recorder recorder(machine, Replay(machine, schedule), recording);
  const Outcome outcome = Replay(machine, schedule, recorder);
  recorder.EndOperation();
  for (RecordedOperation& operation : recording.operations) {
    for (Action& action : operation.actions) {
      std::optional<uint64_t>& value = action.event.value;
      if (value) value = machine.Resolve(*value, action.event.size);
    }
    std::erase_if(operation.actions, [](const Action& action) {
      return action.event.operation == Operation::kLetTimePass && action.event.value == 0;
    });
  }
  SkipLockHelpers(recording);
  if (!outcome.failure) {
    throw std::runtime_error(
        "a failure did not repeat, so the program depends on something that the checker does not "
        "control");
  }
  recording.failure = *outcome.failure;
  recording.race = outcome.race;
  recording.failed_at = recording.objects.PlaceOf(recording.failure.object);
  return recording;
}

}  // namespace poolproof
