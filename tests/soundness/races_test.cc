// The race summaries must find just what following every path finds.

#include "checker/search/races.h"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <random>
#include <set>
#include <vector>

namespace poolproof {
namespace {

constexpr Slot kThreads = 3;
constexpr Address kBytes = 4;
constexpr Address kLocks = kGlobalsStart + 64;

// Every access of one path, with all the agents that know of it.
class History {
 public:
  void Apply(std::span<const Effect> effects) {
    for (const Effect& effect : effects) {
      if (effect.kind == Effect::kSwitch) thread_ = ThreadAgent(effect.target);
      if (effect.is_access()) Touch(effect);
      std::erase_if(accesses_, [&](const Access& access) {
        return effect.kind == Effect::kRenew && access.byte - effect.target < effect.size();
      });
      for (Access& access : accesses_) Teach(effect, access.knowers);
    }
  }

  std::set<Address> racy;

 private:
  struct Access {
    Address byte;
    uint32_t kind;
    std::set<Agent> knowers;
  };

  void Touch(const Effect& effect) {
    for (Address byte = effect.target; byte < effect.end(); ++byte) {
      for (const Access& earlier : accesses_) {
        const bool is_unordered = earlier.byte == byte && !earlier.knowers.contains(thread_);
        if (is_unordered && Conflict(earlier.kind, effect.kind)) racy.insert(byte);
      }
      accesses_.push_back({byte, static_cast<uint32_t>(effect.kind), {thread_}});
    }
  }

  static void Teach(const Effect& effect, std::set<Agent>& knowers) {
    if (effect.kind == Effect::kFlow && knowers.contains(effect.source)) {
      knowers.insert(effect.target);
    }
    if (effect.kind == Effect::kForget) knowers.erase(effect.target);
  }

  Agent thread_ = 0;
  std::vector<Access> accesses_;
};

class RandomGraph {
 public:
  RandomGraph(uint32_t seed, bool has_cycles) : random_(seed) {
    const StateId end = kInitial + 2 + Below(5);
    for (StateId state = kInitial; state < end; ++state)
      recorder.AddState(FingerprintOfPair(state, 0));
    for (StateId from = kInitial; from < end; ++from) {
      AddEdge(from, from + 1 < end ? from + 1 : kEnded);
      const StateId first = has_cycles ? kInitial : from + 1;
      if (first < end && Below(2) == 0) AddEdge(from, first + Below(end - first));
    }
  }

  GraphRecorder recorder{1};

 private:
  uint32_t Below(uint32_t count) { return random_() % count; }

  // Most steps hold a lock, so that many graphs have no race, or one on few paths.
  void AddEdge(StateId from, StateId to) {
    const Slot slot = Below(kThreads);
    const Agent self = ThreadAgent(slot);
    const Agent lock = ObjectAgent(kLocks + (Below(6) == 0 ? 8 : 0));
    step_.effects.Clear();
    step_.effects.Add(Effect::kSwitch, slot);
    if (Below(8) != 0) step_.effects.Add(Effect::kFlow, self, lock);
    for (uint32_t count = Below(3); count > 0; --count) AddEffect();
    if (Below(8) != 0) step_.effects.Add(Effect::kFlow, lock, self);
    if (Below(6) == 0) AddEffect();
    recorder.AddEdge(0, from, recorder.AddLabel({slot, Readiness::kReady}, {}, step_), to);
  }

  void AddEffect() {
    const uint32_t kind = Below(12);
    const Address start = Below(kBytes);
    const uint64_t size = 1 + Below(kBytes - start);
    const uint64_t which = Below(2);
    if (kind == 0) {
      step_.effects.Add(Effect::kRenew, kGlobalsStart, kBytes);  // No access spans two objects.
    } else if (kind == 1) {
      step_.effects.Add(Effect::kForget, ObjectAgent(kLocks + 8 * which));
    } else if (kind == 2) {
      step_.effects.Add(Effect::kFlow, ObjectAgent(kLocks + 8 * which),
                        ObjectAgent(kLocks + 8 - 8 * which));
    } else {
      step_.effects.Add(static_cast<Effect::Kind>(kind % Effect::kAccessKinds),
                        kGlobalsStart + start, size);
    }
  }

  std::mt19937 random_;
  Step step_;
};

void FollowEveryPath(const Graph& graph, StateId state, const History& history, int steps_left,
                     std::set<Address>& racy) {
  racy.insert(history.racy.begin(), history.racy.end());
  if (steps_left == 0) return;
  for (const Edge& edge : graph.EdgesFrom(state)) {
    History longer = history;
    longer.Apply(graph.label(edge.label).effects);
    FollowEveryPath(graph, edge.to, longer, steps_left - 1, racy);
  }
}

// The summaries give only the first byte of each range between two ends of accesses.
std::set<Address> StartsOfRanges(const Graph& graph, const std::set<Address>& bytes) {
  std::set<Address> ends;
  for (const LabelId label : graph.labels()) {
    for (const Effect& effect : graph.label(label).effects) {
      if (effect.is_access()) ends.insert({effect.target, effect.end()});
    }
  }
  std::set<Address> starts;
  for (const Address byte : bytes) starts.insert(*std::prev(ends.upper_bound(byte)));
  return starts;
}

void CheckPathRaces(const Graph& graph, const Path& path) {
  History history;
  StateId state = kInitial;
  for (const Edge& edge : path) {
    REQUIRE(std::ranges::any_of(graph.EdgesFrom(state), [&](Edge each) {
      return each.to == edge.to && each.label == edge.label;
    }));
    history.Apply(graph.label(edge.label).effects);
    state = edge.to;
  }
  CHECK(!history.racy.empty());
}

TEST_CASE("The summaries find the races of every path, and a path to one") {
  constexpr uint32_t kGraphs = 3000;
  Budget budget(1e9, 1 << 20, nullptr);
  uint32_t racy_graphs = 0;
  for (uint32_t seed = 0; seed < kGraphs; ++seed) {
    CAPTURE(seed);
    const bool has_cycles = seed % 2 == 1;
    const RandomGraph random(seed, has_cycles);
    const Graph graph(random.recorder);
    std::set<Address> racy;
    // Enough to reach any step and then any other, on a graph of this size.
    FollowEveryPath(graph, kInitial, {}, 12, racy);

    const Races races = FindRaces(graph, budget);
    REQUIRE(races.places == StartsOfRanges(graph, racy));
    REQUIRE(races.path.has_value() == !racy.empty());
    if (races.path) CheckPathRaces(graph, *races.path);
    racy_graphs += racy.empty() ? 0 : 1;
  }
  CHECK(racy_graphs > kGraphs / 5);
  CHECK(racy_graphs < kGraphs * 4 / 5);
}

}  // namespace
}  // namespace poolproof
