#include "checker/search/explorer.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "checker/search/path_scheduler.h"

namespace poolproof {

Explorer::Explorer(Machine& machine, GraphRecorder& graph, std::optional<uint32_t> max_switches)
    : machine_(machine), graph_(graph), max_switches_(max_switches) {
  const Fingerprint fingerprint = machine.fingerprint();
  Expand(graph.AddState(fingerprint).first, fingerprint, 0, 0, 0);
}

uint32_t Explorer::Choose(uint32_t count) {
  if (choices_made_ == current_.choices.size()) {
    for (uint32_t other = count - 1; other > 0; --other) {
      branches_.emplace_back(current_).choices.push_back(other);
    }
    current_.choices.push_back(0);
  }
  // A lesson can change a step that is under way. That search is thrown away, but must go on.
  assert(current_.choices[choices_made_] < count || machine_.lesson_count() != first_lesson_count_);
  return std::min(current_.choices[choices_made_++], count - 1);
}

bool Explorer::Advance() {
  current_ = std::move(branches_.back());
  branches_.pop_back();
  if (!at_last_node_ || nodes_.size() != current_.depth + 1) {
    nodes_.resize(current_.depth + 1);
    machine_.Restore(nodes_.back().checkpoint);
    assert(machine_.fingerprint() == nodes_.back().fingerprint ||
           machine_.lesson_count() != first_lesson_count_);
  }
  at_last_node_ = false;
  choices_made_ = 0;
  machine_.Run(current_.runnable, *this);

  const Step& step = machine_.step();
  const StateId from = nodes_.back().state;
  const uint32_t switches = nodes_.back().switches + (current_.preempts || step.spurious ? 1 : 0);
  const LabelId label =
      graph_.AddLabel(current_.runnable, {current_.choices.data(), choices_made_}, step);
  if (step.failure || step.ended_program) {
    graph_.AddEdge(writer_, from, label, step.failure ? kFailed : kEnded);
    return step.failure.has_value();
  }

  const Fingerprint fingerprint = machine_.fingerprint();
  Fingerprint key = fingerprint;
  if (max_switches_) {
    if (switches > *max_switches_) return false;
    key += FingerprintOfPair(switches, current_.runnable.slot);
  }
  const auto [state, is_new] = graph_.AddState(key);
  graph_.AddEdge(writer_, from, label, state);
  return is_new && !Expand(state, fingerprint, label, current_.runnable.slot, switches);
}

bool Explorer::Expand(StateId state, Fingerprint fingerprint, LabelId reached_by, Slot last,
                      uint32_t switches) {
  const Runnables runnables = machine_.threads().FindRunnable();
  if (IsDeadlock(runnables)) {
    graph_.AddEdge(writer_, state, graph_.deadlock(), kFailed);
    return false;
  }
  const auto depth = static_cast<uint32_t>(nodes_.size());
  nodes_.push_back({machine_.Save(), fingerprint, state, reached_by, switches});
  at_last_node_ = true;

  // Threads take turns, so that the first path from any state is a fair one.
  const auto next = std::ranges::upper_bound(runnables, last, {}, &Runnable::slot);
  const bool last_is_ready =
      next != runnables.begin() && next[-1].slot == last && next[-1].readiness == Readiness::kReady;
  for (size_t turn = runnables.size(); turn-- > 0;) {
    const Runnable runnable = runnables[(next - runnables.begin() + turn) % runnables.size()];
    const bool preempts = last_is_ready && runnable.slot != last;
    if (!preempts || switches != max_switches_)
      branches_.push_back({depth, runnable, preempts, {}});
  }
  return true;
}

void Explorer::BecomeWriter(uint32_t writer) {
  writer_ = writer;
  first_branch_ = branches_.size();
}

// The branch nearest the root is likely to hold the most work.
std::vector<uint32_t> Explorer::GiveWork() {
  const Branch& branch = branches_[first_branch_++];
  std::vector<uint32_t> work = {branch.depth, branch.runnable.slot,
                                static_cast<uint32_t>(branch.runnable.readiness)};
  for (uint32_t depth = 1; depth <= branch.depth; ++depth) {
    work.insert(work.end(), {nodes_[depth].reached_by, nodes_[depth].state});
  }
  work.insert(work.end(), branch.choices.begin(), branch.choices.end());
  return work;
}

void Explorer::TakeWork(std::span<const uint32_t> work) {
  branches_.clear();
  first_branch_ = 0;
  const uint32_t depth = work[0];
  const Runnable runnable = {work[1], static_cast<Readiness>(work[2])};
  work = work.subspan(3);

  size_t shared = 1;
  while (shared <= depth && shared < nodes_.size() && nodes_[shared].state == work[1] &&
         nodes_[shared].reached_by == work[0]) {
    ++shared;
    work = work.subspan(2);
  }
  nodes_.resize(shared);
  machine_.Restore(nodes_.back().checkpoint);
  at_last_node_ = false;
  Path path;
  for (; shared + path.size() <= depth; work = work.subspan(2)) path.push_back({work[1], work[0]});
  PathScheduler scheduler(graph_, path, [&](size_t steps) {
    nodes_.push_back(
        {machine_.Save(), machine_.fingerprint(), path[steps - 1].to, path[steps - 1].label, 0});
  });
  Execute(machine_, scheduler);
  // Only a lesson can make the path fail to fit, and then this search is thrown away.
  if (nodes_.size() <= depth) return;
  const Runnables runnables = machine_.threads().FindRunnable();
  if (!std::ranges::contains(runnables, runnable.slot, &Runnable::slot)) return;
  branches_.push_back({depth, runnable, false, {work.begin(), work.end()}});
}

}  // namespace poolproof
