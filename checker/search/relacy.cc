#include "checker/search/relacy.h"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <optional>
#include <utility>

// Relacy's headers come last, and in the order they need. Outside a Relacy test, the inline
// `operator new` that they define is plain malloc, as the machine's is.
// clang-format off
#include <relacy/base.hpp>
#include <relacy/context.hpp>
#include <relacy/context_base_impl.hpp>
#include <relacy/atomic.hpp>
#include <relacy/var.hpp>
// clang-format on

namespace poolproof {
namespace {

// One position for each thread that can exist at once, and one for the courier.
constexpr rl::thread_id_t kCourier = kMaxThreads;
constexpr rl::thread_id_t kClockWidth = kCourier + 1;
using ThreadClock = rl::thread_info<kClockWidth>;
using SyncVar = rl::sync_var<kClockWidth>;
using Var = rl::var_data_impl<kClockWidth>;

template <typename Scheduler>
class SchedulerAdapter final : public RelacyScheduler {
 public:
  SchedulerAdapter() { parameters_.iteration_count = 0; }

  void BeginExecution() override { scheduler_.iteration_begin(++execution_); }
  uint32_t Choose(uint32_t count) override { return scheduler_.rand(count, rl::sched_type_user); }
  bool EndExecution() override {
    scheduler_.thread_finished();
    return !scheduler_.iteration_end();
  }

 private:
  rl::test_params parameters_;
  typename Scheduler::shared_context_t shared_;
  Scheduler scheduler_{parameters_, shared_, 0};
  rl::iteration_t execution_ = 0;
};

}  // namespace

class RaceDetector::Clocks {
 public:
  std::vector<Race> Add(std::span<const Effect> effects) {
    races_.clear();
    for (const Effect& effect : effects) Apply(effect);
    ++step_;
    return races_;
  }

 private:
  // What is known of a range of bytes. Relacy has only loads and stores, so each kind of access is
  // kept as the loads of a variable of its own, and a conflict is tested as a store to a copy.
  struct Shadow {
    Address end;
    std::array<std::shared_ptr<const Var>, Effect::kAccessKinds> loads;
    std::vector<std::pair<Access, rl::thread_id_t>> last;  // Of each thread and kind.
  };

  void Apply(const Effect& effect) {
    switch (effect.kind) {
      case Effect::kSwitch:
        running_ = effect.target;
        break;
      case Effect::kFlow:
        Flow(effect.target, effect.source);
        break;
      case Effect::kForget:
        if (effect.target < kSlotCount) EndThread(effect.target);
        objects_.erase(effect.target);
        break;
      case Effect::kRenew:
        objects_.erase(objects_.lower_bound(ObjectAgent(effect.target)),
                       objects_.lower_bound(ObjectAgent(effect.end())));
        SplitAt(effect.end());
        shadows_.erase(SplitAt(effect.target), shadows_.lower_bound(effect.end()));
        break;
      default:
        Touch(effect);
    }
  }

  ThreadClock& ClockOf(Slot slot) {
    ThreadClock*& clock = clock_of_[slot];
    if (clock != nullptr) return *clock;
    // A position in the clocks is used again only when all have been, as that can hide a race.
    if (threads_.size() < kMaxThreads) {
      clock = &threads_.emplace_back(threads_.size());
      clock->iteration_begin();
    } else {
      clock = ended_.front();
      ended_.pop_front();
    }
    return *clock;
  }

  void EndThread(Slot slot) {
    if (clock_of_[slot] != nullptr) ended_.push_back(std::exchange(clock_of_[slot], nullptr));
  }

  // A sync_var passes knowledge only to and from threads, so `courier` carries it between objects.
  void Flow(Agent to, Agent from) {
    const bool from_thread = from < kSlotCount;
    if (to >= kSlotCount && from_thread) return objects_[to].release(&ClockOf(from));
    if (to < kSlotCount && !from_thread) return objects_[from].acquire(&ClockOf(to));
    if (from_thread) {
      SyncVar handover;
      handover.release(&ClockOf(from));
      return handover.acquire(&ClockOf(to));
    }
    ThreadClock courier(kCourier);
    courier.iteration_begin();
    objects_[from].acquire(&courier);
    objects_[to].release(&courier);
  }

  std::map<Address, Shadow>::iterator SplitAt(Address address) {
    const auto after = shadows_.lower_bound(address);
    if (after == shadows_.begin() || std::prev(after)->second.end <= address) return after;
    Shadow& before = std::prev(after)->second;
    const auto rest = shadows_.emplace_hint(after, address, before);
    before.end = address;
    return rest;
  }

  void Touch(const Effect& effect) {
    auto shadow = SplitAt(effect.target);
    SplitAt(effect.end());
    for (Address at = effect.target; at < effect.end(); at = shadow++->second.end) {
      shadow = shadows_.lower_bound(at);
      if (shadow == shadows_.end() || shadow->first > at) {
        const Address next = shadow == shadows_.end() ? effect.end() : shadow->first;
        shadow = shadows_.emplace_hint(shadow, at, Shadow{std::min(next, effect.end()), {}, {}});
      }
      Touch(at, shadow->second, static_cast<Effect::Kind>(effect.kind));
    }
  }

  void Touch(Address address, Shadow& shadow, Effect::Kind kind) {
    ThreadClock& thread = ClockOf(running_);
    const Access access = {step_, running_, kind};
    for (uint32_t other = 0; other < Effect::kAccessKinds; ++other) {
      const auto& loads = shadow.loads[other];
      if (!loads || !Conflict(kind, other) || Var(*loads).store(thread)) continue;
      for (const auto& [earlier, index] : shadow.last) {
        if (earlier.kind == other &&
            thread.acq_rel_order_[index] < loads->load_acq_rel_timestamp_[index]) {
          races_.push_back({address, earlier, access});
        }
      }
    }
    auto loads =
        shadow.loads[kind] ? std::make_shared<Var>(*shadow.loads[kind]) : std::make_shared<Var>();
    loads->load(thread);
    shadow.loads[kind] = std::move(loads);
    std::erase_if(shadow.last, [&](const auto& entry) {
      return entry.first.kind == kind && entry.second == thread.index_;
    });
    shadow.last.emplace_back(access, thread.index_);
  }

  std::deque<ThreadClock> threads_;
  std::deque<ThreadClock*> ended_;
  std::array<ThreadClock*, kSlotCount> clock_of_ = {};
  std::map<Agent, SyncVar> objects_;
  std::map<Address, Shadow> shadows_;
  std::vector<Race> races_;
  Slot running_ = 0;
  uint64_t step_ = 0;
};

RaceDetector::RaceDetector() : clocks_(std::make_unique<Clocks>()) {}
RaceDetector::~RaceDetector() = default;

std::vector<RaceDetector::Race> RaceDetector::Add(std::span<const Effect> effects) {
  return clocks_->Add(effects);
}

std::unique_ptr<RelacyScheduler> RelacyScheduler::Full() {
  return std::make_unique<SchedulerAdapter<rl::full_search_scheduler<1>>>();
}

std::unique_ptr<RelacyScheduler> RelacyScheduler::Random() {
  return std::make_unique<SchedulerAdapter<rl::random_scheduler<1>>>();
}

}  // namespace poolproof
