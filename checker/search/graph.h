// The states that a search has found, and the steps between them.

#ifndef POOLPROOF_CHECKER_SEARCH_GRAPH_H_
#define POOLPROOF_CHECKER_SEARCH_GRAPH_H_

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "checker/machine/step.h"
#include "checker/machine/threads.h"
#include "checker/search/intern_table.h"

namespace poolproof {

using StateId = uint32_t;
inline constexpr StateId kEnded = 0;   // Where a step leads if the program ends,
inline constexpr StateId kFailed = 1;  // and if it fails.
inline constexpr StateId kInitial = 2;

// What a step did. Many edges share one.
struct Label {
  Runnable runnable;
  std::optional<Verdict> verdict;  // If it fails. kDeadlock stands for no step at all.
  bool spurious;
  std::span<const uint32_t> choices;
  std::span<const Effect> effects;
  std::string_view notes;
};
using LabelId = uint32_t;

struct Edge {
  StateId to;
  LabelId label;
};
using Path = std::vector<Edge>;  // From the initial state.

// Only grows. Each of several processes may add to it, as its own `writer`.
class GraphRecorder {
 public:
  explicit GraphRecorder(uint32_t writers);

  // Also returns whether the state is new.
  std::pair<StateId, bool> AddState(Fingerprint fingerprint);
  LabelId AddLabel(Runnable runnable, std::span<const uint32_t> choices, const Step& step);
  void AddEdge(uint32_t writer, StateId from, LabelId label, StateId to);

  LabelId deadlock() const { return kDeadlockLabel; }
  const Label& label(LabelId id) const { return labels_[id]; }
  uint64_t state_count() const { return counts_->states; }
  uint64_t edge_count() const;

 private:
  friend class Graph;

  static constexpr LabelId kDeadlockLabel = 0;

  struct RecordedEdge {
    StateId from;
    StateId to;
    LabelId label;
  };
  struct alignas(64) EdgeList {
    RecordedEdge* edges;
    std::atomic<uint64_t> count;
  };
  struct Counts {
    alignas(64) std::atomic<uint32_t> states;
    alignas(64) std::atomic<uint32_t> labels;
  };

  template <typename T>
  std::span<const T> Keep(std::span<const T> items);

  SharedArena arena_;
  InternTable state_ids_{arena_};
  InternTable label_ids_{arena_};
  Counts* const counts_ = arena_.New<Counts>();
  Label* const labels_ = arena_.New<Label>(UINT32_MAX);
  const std::span<EdgeList> edge_lists_;
  Effects compacted_;
};

// What a recorder holds at one moment, arranged for analysis.
class Graph {
 public:
  explicit Graph(const GraphRecorder& recorder);

  size_t size() const { return first_edge_.size() - 1; }
  std::span<const Edge> EdgesFrom(StateId state) const {
    return {edges_.data() + first_edge_[state], edges_.data() + first_edge_[state + 1]};
  }
  const Label& label(LabelId id) const { return recorder_.label(id); }

  // Those that some edge has.
  const std::vector<LabelId>& labels() const { return labels_; }

  // The reachable states, each after those it leads to, except round a cycle.
  const std::vector<StateId>& postorder() const { return postorder_; }

  // Splits that order into its strongly connected components.
  template <typename Visit>
  void ForEachComponent(Visit visit) const {
    uint32_t start = 0;
    for (const uint32_t end : component_ends_) {
      visit(std::span(postorder_).subspan(start, end - start));
      start = end;
    }
  }

 private:
  void Order();

  const GraphRecorder& recorder_;
  std::vector<uint32_t> first_edge_;
  std::vector<Edge> edges_;
  std::vector<LabelId> labels_;
  std::vector<StateId> postorder_;
  std::vector<uint32_t> component_ends_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_GRAPH_H_
