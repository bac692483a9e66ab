// A proof's results, for a person to read.

#ifndef POOLPROOF_PROOFS_PROVER_EXPLANATION_H_
#define POOLPROOF_PROOFS_PROVER_EXPLANATION_H_

#include <string>
#include <vector>

#include "proofs/prover/proof.h"
#include "proofs/prover/prover.h"

namespace poolproof::proofs {

// The claims, then a row for each step and a column for each claim.
std::string ShowTable(const Proof& proof, const std::vector<Row>& table);

// The state, the step, and what the step changes.
std::string ShowFailure(const Proof& proof, const Failure& failure);

}  // namespace poolproof::proofs

#endif  // POOLPROOF_PROOFS_PROVER_EXPLANATION_H_
