// Why BlockingQueue is right. docs/proofs/queue.md gives the argument in words.

#include "proofs/proofs.h"
#include "proofs/queue_system.h"

namespace poolproof::proofs {

Proof QueueProof() {
  using namespace queue;
  Proof proof = ProofOf(kSystem);
  proof.invariants = {
      {"items-accounted", "Each element put is queued or removed.", {kPut == kQueued + kRemoved}},
      {"items-within-capacity", "The queue is never over capacity.", {kQueued <= kCapacity}},
      {"sleepers-accounted",
       "`sleepers` counts the takers that are asleep or just woken.",
       {kSleepers == kTakerAsleep + kWoken}},
      {"wakeup-per-item",
       "While a taker sleeps, each element has a woken taker.",
       {Implies(kTakerAsleep > 0, kQueued <= kWoken)}},
      {"wakeup-per-place",
       "While a putter sleeps, each free place has an awake putter.",
       {Implies(kPutterAsleep > 0, kCapacity - kQueued <= kPutting)}},
      {"closed-wakes-all",
       "Nobody sleeps on a closed queue.",
       {Implies(!kOpen, kTakerAsleep + kPutterAsleep == 0)}},
  };

  const Term at_rest = AtRest(proof);
  proof.properties = {
      {"within-bounds", "At most `capacity` elements are inside.", {kPut - kRemoved <= kCapacity}},
      {"no-lost-task",
       "Each element put can be removed, once.",
       {kRemoved <= kPut, Implies(kQueued == 0, kRemoved == kPut)}},
      {"no-spurious-rejection",
       "A call gives up only if the queue is full, empty or closed.",
       {Implies(After(kFoundFull) > kFoundFull, kPut - kRemoved == kCapacity),
        Implies(After(kFoundEmpty) > kFoundEmpty, kPut == kRemoved),
        Implies(After(kFoundClosed) > kFoundClosed, !kOpen)}},
      {"no-lost-wakeup",
       "At rest, takers sleep only if it is empty, putters if full.",
       {Implies(at_rest && kTakerAsleep > 0, kOpen && kQueued == 0),
        Implies(at_rest && kPutterAsleep > 0, kOpen && kQueued == kCapacity)}},
      {"clean-shutdown",
       "A closed queue takes nothing in, and blocks nobody.",
       {Implies(!kOpen, After(kPut) == kPut && After(kTakerAsleep + kPutterAsleep) == 0)}},
  };
  return proof;
}

}  // namespace poolproof::proofs
