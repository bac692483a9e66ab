#include "checker/search/graph.h"

#include <algorithm>
#include <numeric>

namespace poolproof {

GraphRecorder::GraphRecorder(uint32_t writers)
    : edge_lists_(arena_.New<EdgeList>(writers), writers) {
  for (EdgeList& list : edge_lists_) list.edges = arena_.New<RecordedEdge>(UINT32_MAX);
  labels_[counts_->labels++].verdict = Verdict::kDeadlock;
}

std::pair<StateId, bool> GraphRecorder::AddState(Fingerprint fingerprint) {
  bool added = false;
  const StateId id = state_ids_.Intern(fingerprint, [&] {
    added = true;
    return kInitial + counts_->states++;
  });
  return {id, added};
}

template <typename T>
std::span<const T> GraphRecorder::Keep(std::span<const T> items) {
  T* const copy = arena_.New<T>(items.size());
  std::ranges::copy(items, copy);
  return {copy, items.size()};
}

LabelId GraphRecorder::AddLabel(Runnable runnable, std::span<const uint32_t> choices,
                                const Step& step) {
  std::optional<Verdict> verdict;
  if (step.failure) verdict = step.failure->verdict;
  const std::span<const Effect> effects = step.effects.all();
  // The effects name the thread. An odd multiple of a fingerprint is as good as a new one.
  Fingerprint key = FingerprintOf(effects.data(), effects.size_bytes()) *
                    ((verdict ? static_cast<uint64_t>(*verdict) + 1 : 0) << 4 |
                     static_cast<uint64_t>(runnable.readiness) << 2 | (step.spurious ? 3 : 1));
  if (!choices.empty()) key += FingerprintOf(choices.data(), choices.size_bytes(), 1);
  if (!step.notes.empty()) key += FingerprintOf(step.notes.data(), step.notes.size(), 2);
  return label_ids_.Intern(key, [&] {
    compacted_.Assign(effects);
    compacted_.Compact();
    const std::span<const char> notes = Keep<char>(step.notes);
    const LabelId id = counts_->labels++;
    labels_[id] = {runnable,
                   verdict,
                   step.spurious,
                   Keep(choices),
                   Keep(compacted_.all()),
                   {notes.data(), notes.size()}};
    return id;
  });
}

void GraphRecorder::AddEdge(uint32_t writer, StateId from, LabelId label, StateId to) {
  EdgeList& list = edge_lists_[writer];
  const uint64_t count = list.count.load(std::memory_order_relaxed);
  list.edges[count] = {from, to, label};
  list.count.store(count + 1, std::memory_order_release);
}

uint64_t GraphRecorder::edge_count() const {
  uint64_t total = 0;
  for (const EdgeList& list : edge_lists_) total += list.count;
  return total;
}

Graph::Graph(const GraphRecorder& recorder) : recorder_(recorder) {
  std::vector<std::span<const GraphRecorder::RecordedEdge>> lists;
  for (const auto& list : recorder.edge_lists_) lists.emplace_back(list.edges, list.count);

  first_edge_.resize(kInitial + recorder.state_count() + 1);
  std::vector<bool> used(recorder.counts_->labels);
  for (const auto& list : lists) {
    for (const auto& edge : list) {
      ++first_edge_[edge.from];
      used[edge.label] = true;
    }
  }
  std::partial_sum(first_edge_.begin(), first_edge_.end(), first_edge_.begin());
  edges_.resize(first_edge_.back());
  for (const auto& list : lists) {
    for (auto edge = list.rbegin(); edge != list.rend(); ++edge) {
      edges_[--first_edge_[edge->from]] = {edge->to, edge->label};
    }
  }
  for (LabelId id = 0; id < used.size(); ++id) {
    if (used[id]) labels_.push_back(id);
  }
  Order();
}

// Tarjan's algorithm.
void Graph::Order() {
  constexpr uint32_t kUnseen = 0;
  constexpr uint32_t kPlaced = UINT32_MAX;
  struct Visit {
    StateId state;
    uint32_t number;
    uint32_t next_edge;
    size_t finished_before;
  };
  std::vector<uint32_t> lowest(size(), kUnseen);
  lowest[kEnded] = lowest[kFailed] = kPlaced;
  std::vector<Visit> visits;
  std::vector<StateId> finished;
  uint32_t count = 0;
  const auto enter = [&](StateId state) {
    lowest[state] = ++count;
    visits.push_back({state, count, first_edge_[state], finished.size()});
  };

  postorder_.reserve(size());
  for (enter(kInitial); !visits.empty();) {
    Visit& visit = visits.back();
    if (visit.next_edge != first_edge_[visit.state + 1]) {
      const StateId to = edges_[visit.next_edge].to;
      if (lowest[to] == kUnseen) {
        enter(to);
      } else {
        lowest[visit.state] = std::min(lowest[visit.state], lowest[to]);
        ++visit.next_edge;
      }
      continue;
    }
    finished.push_back(visit.state);
    if (lowest[visit.state] == visit.number) {
      for (const StateId member : std::span(finished).subspan(visit.finished_before)) {
        lowest[member] = kPlaced;
        postorder_.push_back(member);
      }
      finished.resize(visit.finished_before);
      component_ends_.push_back(postorder_.size());
    }
    visits.pop_back();
  }
}

}  // namespace poolproof
