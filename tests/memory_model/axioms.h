// The C++20 memory model by brute force: every candidate execution is tested against each axiom.
// It shares no code and no method with the checker.

#ifndef POOLPROOF_TESTS_MEMORY_MODEL_AXIOMS_H_
#define POOLPROOF_TESTS_MEMORY_MODEL_AXIOMS_H_

#include <set>

#include "tests/memory_model/litmus.h"

namespace poolproof::testing {

struct Allowed {
  std::set<Outcome> outcomes;
  // Those that need no load to read a store that it leads to, and those that need no seq_cst
  // operation to lead to one that precedes it either.
  std::set<Outcome> without_load_buffering;
  std::set<Outcome> with_scheduled_seq_cst;
};

Allowed Enumerate(const Litmus& litmus);

}  // namespace poolproof::testing

#endif  // POOLPROOF_TESTS_MEMORY_MODEL_AXIOMS_H_
