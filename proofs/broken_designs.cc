// Each design changes a few steps of a proved system, and keeps its claims.

#include <string>
#include <utility>
#include <vector>

#include "proofs/executor_system.h"
#include "proofs/growth_system.h"
#include "proofs/proofs.h"
#include "proofs/queue_system.h"

namespace poolproof::proofs {
namespace {

using executor::kHasRoom;

constexpr Variable kRetrying = Active("retrying", "submitters that have lost the race");

template <typename Edit>
BrokenDesign Break(Proof proof, const char* name, const char* breaks, Edit edit) {
  proof.name = name;
  edit(proof);
  return {std::move(proof), breaks};
}

// A submitter that loses the race enqueues if `enqueues`, and is otherwise refused.
void ReplaceRetry(Proof& proof, const Term& enqueues) {
  FindTransition(proof, "wants-core: lose the race").to = &kRetrying;
  FindTransition(proof, "wants-max: lose the race").to = &kRetrying;
  const char* const retry = "retryOffer";
  proof.transitions.push_back(Named({.verb = "enqueue",
                                     .function = retry,
                                     .from = &kRetrying,
                                     .when = enqueues,
                                     .to = &executor::kAccepted,
                                     .changes = {{&kQueued, +1}},
                                     .wakes_one = Condition::kNotEmpty}));
  proof.transitions.push_back(Named({.verb = "refuse",
                                     .function = retry,
                                     .from = &kRetrying,
                                     .when = !enqueues && kOpen,
                                     .to = &executor::kFull}));
  proof.transitions.push_back(Named({.verb = "find it shut down",
                                     .function = retry,
                                     .from = &kRetrying,
                                     .when = !kOpen,
                                     .to = &executor::kShutDown}));
  proof.rank.front() = proof.rank.front() + kRetrying;
}

}  // namespace

std::vector<BrokenDesign> BrokenDesigns() {
  return {
      // Tomcat's and Dubbo's second chance: the winner of the race may have expired since.
      Break(ExecutorProof(), "blind-retry", "queue-has-worker",
            [](Proof& proof) { ReplaceRetry(proof, kOpen && kHasRoom); }),
      // They also test for shutdown in an earlier step, which says nothing of this one.
      Break(ExecutorProof(), "retry-after-shutdown", "clean-shutdown",
            [](Proof& proof) { ReplaceRetry(proof, kHasRoom); }),
      Break(ExecutorProof(), "no-retry", "no-spurious-rejection",
            [](Proof& proof) { ReplaceRetry(proof, !kAlways); }),
      // Dubbo's test for an idle worker, on which two submissions can count at once.
      Break(ExecutorProof(), "shared-idle-worker", "backlog-means-max",
            [](Proof& proof) {
              Term& when = FindTransition(proof, "offering: enqueue").when;
              when = when || (kOpen && kHasRoom && kBusy < kWorkers);
            }),
      Break(ExecutorProof(), "worker-ignores-shutdown", "closed-wakes-all",
            [](Proof& proof) { FindTransition(proof, "woken: await a task").when = kQueued == 0; }),
      Break(ExecutorProof(), "endless-starts", "rank-falls",
            [](Proof& proof) {
              FindTransition(proof, "launching: fail to start").to = &executor::kLaunching;
            }),
      Break(GrowthProof(), "check-then-add", "slots-within-max",
            [](Proof& proof) {
              FindTransition(proof, "swapping: win").when =
                  growth::Granted(kSeen) > 0 && growth::kSlotsOpen;
            }),
      Break(
          QueueProof(), "wake-only-when-empty", "wakeup-per-item",
          [](Proof& proof) { FindTransition(proof, "putting: push").wakes_one_if = kQueued == 0; }),
  };
}

}  // namespace poolproof::proofs
