// Depth-first search of the machine's states, which returns to a state by undoing steps.

#ifndef POOLPROOF_CHECKER_SEARCH_EXPLORER_H_
#define POOLPROOF_CHECKER_SEARCH_EXPLORER_H_

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "checker/machine/machine.h"
#include "checker/search/graph.h"

namespace poolproof {

class Explorer final : Chooser {
 public:
  // The machine must have just been restarted. If `max_switches` is given, only the executions with
  // that many preemptions and spurious steps are explored.
  Explorer(Machine& machine, GraphRecorder& graph, std::optional<uint32_t> max_switches);

  bool done() const { return first_branch_ == branches_.size(); }
  size_t depth() const { return nodes_.size(); }

  // Takes one step that has not been taken, and returns whether it found a failure.
  bool Advance();

  // For sharing the search between processes. A new process starts with no work.
  void BecomeWriter(uint32_t writer);
  bool can_give() const { return branches_.size() - first_branch_ > 1; }
  std::vector<uint32_t> GiveWork();
  void TakeWork(std::span<const uint32_t> work);

 private:
  using Choices = boost::container::small_vector<uint32_t, 4>;

  // A state on the current path.
  struct Node {
    Checkpoint checkpoint;
    Fingerprint fingerprint;
    StateId state;
    LabelId reached_by;
    uint32_t switches;
  };
  // A step to take from the node at `depth`, of which the first choices are fixed.
  struct Branch {
    uint32_t depth;
    Runnable runnable;
    bool preempts;
    Choices choices;
  };

  uint32_t Choose(uint32_t count) override;
  // Returns false in a deadlock.
  bool Expand(StateId state, Fingerprint fingerprint, LabelId reached_by, Slot last,
              uint32_t switches);

  Machine& machine_;
  GraphRecorder& graph_;
  const std::optional<uint32_t> max_switches_;
  [[maybe_unused]] const uint64_t first_lesson_count_ = machine_.lesson_count();
  uint32_t writer_ = 0;
  std::vector<Node> nodes_;
  std::vector<Branch> branches_;
  size_t first_branch_ = 0;  // Those before it were given away.
  bool at_last_node_ = true;
  Branch current_;
  size_t choices_made_ = 0;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_EXPLORER_H_
