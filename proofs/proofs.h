// The three proofs, and designs for which they must fail.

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

struct BrokenDesign {
  Proof proof;         // One of the above, with some of its steps changed.
  std::string breaks;  // A claim that no longer holds.
};

std::vector<BrokenDesign> BrokenDesigns();

}  // namespace poolproof::proofs

#endif  // POOLPROOF_PROOFS_PROOFS_H_
