#ifndef POOLPROOF_CHECKER_SEARCH_PATH_SCHEDULER_H_
#define POOLPROOF_CHECKER_SEARCH_PATH_SCHEDULER_H_

#include <functional>
#include <span>

#include "checker/search/execution.h"
#include "checker/search/graph.h"

namespace poolproof {

// Takes the steps of a path through a graph.
class PathScheduler final : public ScriptedScheduler {
 public:
  // `on_state` is called in each state that the path reaches, with the number of steps to it.
  PathScheduler(const GraphRecorder& graph, std::span<const Edge> path,
                std::function<void(size_t)> on_state)
      : graph_(graph), path_(path), on_state_(std::move(on_state)) {}

  std::optional<Runnable> Pick(const Runnables& runnables) override {
    if (taken_ == path_.size()) return std::nullopt;
    const Label& label = graph_.label(path_[taken_].label);
    return Cue(runnables, label.runnable.slot, label.choices);
  }

  bool GoesOn(const Step& step) override {
    if (!followed_cue() || step.failure || step.ended_program) return false;
    on_state_(++taken_);
    return true;
  }

 private:
  const GraphRecorder& graph_;
  const std::span<const Edge> path_;
  const std::function<void(size_t)> on_state_;
  size_t taken_ = 0;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_PATH_SCHEDULER_H_
