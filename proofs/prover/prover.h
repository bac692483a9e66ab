// Prover: asks Z3 whether one step can break a claim, starting from any state in which the
// invariants hold. It throws std::runtime_error if Z3 answers `unknown`.

#ifndef POOLPROOF_PROOFS_PROVER_PROVER_H_
#define POOLPROOF_PROOFS_PROVER_PROVER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "proofs/prover/proof.h"

namespace poolproof::proofs {

// What is asked of every proof, besides its own invariants and properties.
inline constexpr char kNatural[] = "counts-are-natural";  // An invariant: no count is negative.
inline constexpr char kNeverStuck[] = "never-stuck";      // A thread that is awake has a step.

// What is asked of a Ranking.
inline constexpr char kRankNeverRises[] = "rank-never-rises";
inline constexpr char kSomeoneIsDue[] = "someone-is-due";
inline constexpr char kRankFalls[] = "rank-falls";

// The rows of a table that are not steps.
inline constexpr char kAtStart[] = "(at the start)";
inline constexpr char kInAnyState[] = "(in any state)";

struct Counterexample {
  struct Value {
    const Variable* variable;
    int64_t before;
    int64_t after;
  };
  std::vector<Value> values;  // As small as they can be.
};

struct Failure {
  std::string claim;
  std::string step;
  Counterexample example;
};

struct Row {
  std::string step;
  std::string function;
  bool can_fire = true;  // In some state in which the invariants hold.
  std::vector<std::string> proved = {};
  std::vector<Failure> failures = {};
};

enum class Effort { kWholeTable, kFirstFailure };

std::vector<Row> Prove(const Proof& proof, Effort effort = Effort::kWholeTable);

std::vector<Failure> FailuresIn(const std::vector<Row>& table);

}  // namespace poolproof::proofs

#endif  // POOLPROOF_PROOFS_PROVER_PROVER_H_
