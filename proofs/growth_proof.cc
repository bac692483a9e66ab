// Why WorkerSlots is right. docs/proofs/growth.md gives the argument in words.

#include "proofs/growth_system.h"
#include "proofs/proofs.h"

namespace poolproof::proofs {

Proof GrowthProof() {
  using namespace growth;
  Proof proof = ProofOf(kSystem);
  proof.invariants = {
      {"slots-accounted", "The count is the number of slots held.", {kTaken == kHolding}},
      {"slots-within-max", "The count is never above max.", {kTaken <= kMax}},
  };

  proof.properties = {
      {"within-bounds",
       "At most max slots are held, and no grant passes its limit.",
       {kHolding <= kMax, Implies(After(kHolding) > kHolding, After(kHolding) <= kLimit)}},
      {"no-spurious-rejection",
       "A request falls short only at its limit, or once closed.",
       {Implies(After(kDenied) > kDenied, kWanted <= 0 || kHolding >= kLimit || !kSlotsOpen),
        Implies(After(kHolding) > kHolding,
                After(kHolding) == kHolding + kWanted || After(kHolding) == kLimit)}},
      {"clean-shutdown",
       "Once closed, no slot is granted.",
       {Implies(!kSlotsOpen, After(kHolding) <= kHolding)}},
  };
  return proof;
}

}  // namespace poolproof::proofs
