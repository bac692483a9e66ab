#include "checker/search/race_terms.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <span>

namespace poolproof {
namespace {

using Action = RaceTerms::Action;

constexpr uint32_t kNone = UINT32_MAX;
constexpr uint32_t kMany = UINT32_MAX - 1;

template <typename T>
void SortUnique(std::vector<T>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

template <typename T>
uint32_t IndexIn(const std::vector<T>& sorted, T value) {
  return std::ranges::lower_bound(sorted, value) - sorted.begin();
}

// The bytes between two neighbouring ends of accesses.
struct Range {
  Fingerprint history = 0;  // Of the effects that touch it.
  std::array<uint32_t, Effect::kAccessKinds> users = {kNone, kNone, kNone, kNone};
  std::array<uint32_t, Effect::kAccessKinds> accesses = {kNone, kNone, kNone, kNone};
};

class Builder {
 public:
  Builder(const Graph& graph, RaceTerms& terms) : graph_(graph), terms_(terms) {}

  void Build() {
    CollectNames();
    ForEachEffect([this](LabelId label, uint32_t run, Slot thread, const Effect& effect) {
      NoteUse(label, run, thread, effect);
    });
    NumberAccesses();
    terms_.agent_count = agents_.size();
    terms_.actions.resize(graph_.labels().empty() ? 0 : graph_.labels().back() + 1);
    ForEachEffect([this](LabelId label, uint32_t, Slot thread, const Effect& effect) {
      Translate(thread, effect, terms_.actions[label]);
    });
    for (std::vector<Action>& actions : terms_.actions) {
      for (Action& action : actions) {
        for (auto* list : {&action.accesses, &action.conflicts, &action.replaces})
          SortUnique(*list);
      }
    }
  }

 private:
  // `run` tells apart the runs of accesses within a label.
  template <typename Visit>
  void ForEachEffect(Visit visit) const {
    for (const LabelId label : graph_.labels()) {
      Slot thread = 0;
      uint32_t run = 0;
      for (const Effect& effect : graph_.label(label).effects) {
        if (effect.kind == Effect::kSwitch) thread = effect.target;
        if (!effect.is_access()) ++run;
        visit(label, run, thread, effect);
      }
    }
  }

  void CollectNames() {
    size_t tidy_at = 1 << 12;
    ForEachEffect([&](LabelId, uint32_t, Slot, const Effect& effect) {
      if (effect.is_access()) ends_.insert(ends_.end(), {effect.target, effect.end()});
      if (effect.kind == Effect::kSwitch) agents_.push_back(ThreadAgent(effect.target));
      if (effect.kind == Effect::kFlow)
        agents_.insert(agents_.end(), {effect.target, effect.source});
      if (ends_.size() + agents_.size() < tidy_at) return;
      SortUnique(ends_);
      SortUnique(agents_);
      tidy_at = std::max(tidy_at, 2 * (ends_.size() + agents_.size()));
    });
    SortUnique(ends_);
    SortUnique(agents_);
    ranges_.resize(ends_.size());
  }

  // For kRenew these may overhang the new object, but only into bytes that no step touches.
  std::span<Range> RangesOf(const Effect& effect) {
    Range* const first = ranges_.data() + IndexIn(ends_, effect.target);
    Range* end = first;
    while (end != ranges_.data() + ranges_.size() && ends_[end - ranges_.data()] < effect.end())
      ++end;
    return {first, end};
  }

  void NoteUse(LabelId label, uint32_t run, Slot thread, const Effect& effect) {
    if (!effect.is_access() && effect.kind != Effect::kRenew) return;
    const Fingerprint use = FingerprintOfPair(label, uint64_t{run} << 8 | effect.kind);
    // One slot may be several threads in turn, but each has a new stack.
    const bool one_thread = thread == 0 || effect.target - Threads::StackOf(thread) < kStackSize ||
                            effect.target - PlacesOf(thread) < kPlacesOfThread;
    for (Range& range : RangesOf(effect)) {
      range.history += use;
      if (!effect.is_access()) continue;
      uint32_t& user = range.users[effect.kind];
      user = one_thread && (user == kNone || user == thread) ? thread : kMany;
    }
  }

  static bool MayRace(const Range& range, uint32_t kind) {
    for (uint32_t other = 0; other < Effect::kAccessKinds; ++other) {
      if (range.users[kind] == kNone || range.users[other] == kNone) continue;
      const bool one_user = range.users[kind] != kMany && range.users[kind] == range.users[other];
      if (!one_user && Conflict(kind, other)) return true;
    }
    return false;
  }

  void NumberAccesses() {
    std::map<std::pair<Fingerprint, uint32_t>, uint32_t> numbers;
    for (size_t index = 0; index < ranges_.size(); ++index) {
      Range& range = ranges_[index];
      for (uint32_t kind = 0; kind < Effect::kAccessKinds; ++kind) {
        if (!MayRace(range, kind)) continue;
        range.accesses[kind] =
            numbers.try_emplace({range.history, kind}, numbers.size()).first->second;
        terms_.places.resize(numbers.size());
        terms_.places[range.accesses[kind]].push_back(ends_[index]);
      }
    }
  }

  void Translate(Slot thread, const Effect& effect, std::vector<Action>& actions) {
    const auto forget = [&](Agent first, Agent end) {
      for (uint32_t agent = IndexIn(agents_, first); agent < agents_.size() && agents_[agent] < end;
           ++agent) {
        actions.push_back({Action::Kind::kForget, agent});
      }
    };
    if (effect.kind == Effect::kFlow) {
      actions.push_back({Action::Kind::kFlow, IndexIn(agents_, effect.target),
                         IndexIn(agents_, Agent{effect.source})});
    } else if (effect.kind == Effect::kForget) {
      forget(effect.target, effect.target + 1);
    } else if (effect.kind == Effect::kRenew) {
      forget(ObjectAgent(effect.target), ObjectAgent(effect.end()));
      AddAccesses({Action::Kind::kRenew}, effect, actions);
    } else if (effect.is_access()) {
      AddAccesses({Action::Kind::kAccess, IndexIn(agents_, ThreadAgent(thread))}, effect, actions);
    }
  }

  void AddAccesses(const Action& blank, const Effect& effect, std::vector<Action>& actions) {
    const auto action = [&]() -> Action& {
      const bool continues = !actions.empty() && actions.back().kind == blank.kind &&
                             actions.back().agent == blank.agent;
      return continues ? actions.back() : actions.emplace_back(blank);
    };
    const bool replaces = effect.kind == Effect::kWrite || effect.kind == Effect::kRenew;
    for (const Range& range : RangesOf(effect)) {
      for (uint32_t kind = 0; kind < Effect::kAccessKinds; ++kind) {
        const uint32_t access = range.accesses[kind];
        if (access == kNone) continue;
        if (kind == effect.kind) action().accesses.push_back(access);
        if (effect.is_access() && Conflict(kind, effect.kind)) action().conflicts.push_back(access);
        if (replaces) action().replaces.push_back(access);
      }
    }
  }

  const Graph& graph_;
  RaceTerms& terms_;
  std::vector<Address> ends_;
  std::vector<Range> ranges_;  // Each starts at the same index of `ends_`.
  std::vector<Agent> agents_;
};

}  // namespace

RaceTerms::RaceTerms(const Graph& graph) { Builder(graph, *this).Build(); }

}  // namespace poolproof
