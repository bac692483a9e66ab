// Proof: a system, and what is claimed of it.

#ifndef POOLPROOF_PROOFS_PROVER_PROOF_H_
#define POOLPROOF_PROOFS_PROVER_PROOF_H_

#include <optional>
#include <string>
#include <vector>

#include "proofs/language/system.h"

namespace poolproof::proofs {

struct Claim {
  std::string name;
  std::string meaning;
  std::vector<Term> clauses;  // All must hold.
};

// Why `stopping` leads to `stopped`, however many calls and unprompted wake-ups there are. No step
// raises the rank, which is a natural number. Until the end some thread is due, it stays due, and
// its next step lowers the rank. It is assumed that a due thread takes that step in the end.
struct Ranking {
  struct Due {
    const Variable* place;
    Term when = kAlways;
  };

  Term stopping;
  Term stopped;
  Term rank;
  std::vector<Due> due;
};

struct Proof {
  std::string name;
  Term allowed;
  std::vector<Transition> transitions;

  // Together they hold at the start, and every step preserves them.
  std::vector<Claim> invariants = {};

  // Each follows from the invariants. One that uses After() speaks of every step.
  std::vector<Claim> properties = {};

  std::optional<Ranking> ranking = {};
};

inline Proof ProofOf(const System& system) {
  return {system.name, system.allowed, {system.transitions.begin(), system.transitions.end()}};
}

// Every variable that the transitions mention, in order of kind.
std::vector<const Variable*> VariablesOf(const Proof& proof);

// No thread can take a step, except those at `but`: each has returned or is asleep.
Term AtRest(const Proof& proof, const Variable* but = nullptr);

// Each of these throws std::invalid_argument, listing the names, if there is no such name.
Transition& FindTransition(Proof& proof, const std::string& name);
void DropInvariant(Proof& proof, const std::string& name);

}  // namespace poolproof::proofs

#endif  // POOLPROOF_PROOFS_PROVER_PROOF_H_
