// Proofs that must fail: of a broken design, or from an invariant that is true but too weak.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "proofs/executor_system.h"
#include "proofs/growth_system.h"
#include "proofs/proofs.h"
#include "proofs/queue_system.h"

namespace poolproof::proofs {
namespace {

using executor::kBelowMax;
using executor::kHasRoom;

constexpr Variable kRetrying = Active("retrying", "submitters that have lost the race");

template <typename Edit>
FlawedProof Break(Proof proof, const char* name, const char* breaks, Edit edit) {
  proof.name = name;
  edit(proof);
  return {std::move(proof), breaks};
}

// Lets a claim count the retrying submitters among the offering, so that it fails for a real
// reason.
void CountRetrying(Term& term) {
  term = Evaluate(term, [](const Term::Node& node) {
    Term leaf;
    leaf.nodes = {node};
    return node.variable == &executor::kOffering ? leaf + kRetrying : leaf;
  });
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
  for (std::vector<Claim>* claims : {&proof.invariants, &proof.properties}) {
    for (Claim& claim : *claims) std::ranges::for_each(claim.clauses, CountRetrying);
  }
}

// Puts the invariant that comes to mind first in the place of those that are needed.
FlawedProof Obvious(Proof proof, const std::vector<std::string>& needed, const Claim& obvious) {
  proof.name = "obvious-" + proof.name;
  for (const std::string& name : needed) DropInvariant(proof, name);
  proof.invariants.push_back(obvious);
  return {std::move(proof), obvious.name};
}

}  // namespace

std::vector<FlawedProof> FlawedProofs() {
  return {
      Obvious(QueueProof(), {"wakeup-per-item"},
              {"someone-is-woken",
               "If a taker sleeps beside an element, another has been woken.",
               {Implies(queue::kTakerAsleep > 0 && kQueued > 0, queue::kWoken > 0)}}),
      Obvious(GrowthProof(), {"slots-accounted", "slots-within-max"},
              {"held-within-max", "At most max slots are held.", {growth::kHolding <= kMax}}),
      Obvious(ExecutorProof(), {"queue-has-worker"},
              {"queue-has-slot",
               "While a task is queued, a worker slot is taken.",
               {Implies(kQueued > 0, kTaken > 0)}}),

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
      Break(ExecutorProof(), "starts-after-shutdown", "rank-never-rises",
            [](Proof& proof) { FindTransition(proof, "wants-max: win a slot").when = kBelowMax; }),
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
