// The three proofs, and variants of them that must fail.

#ifndef POOLPROOF_PROOFS_PROOFS_H_
#define POOLPROOF_PROOFS_PROOFS_H_

#include <string>
#include <vector>

#include "proofs/prover/proof.h"

namespace poolproof::proofs {

Proof QueueProof();
Proof GrowthProof();
Proof ExecutorProof();

inline std::vector<Proof> AllProofs() { return {QueueProof(), GrowthProof(), ExecutorProof()}; }

struct FlawedProof {
  Proof proof;         // One of the above, with some steps or invariants changed.
  std::string breaks;  // A claim that no longer holds.
};

std::vector<FlawedProof> FlawedProofs();

}  // namespace poolproof::proofs

#endif  // POOLPROOF_PROOFS_PROOFS_H_
