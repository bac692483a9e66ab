// Checks mutated copies of the reference headers. The argument is SCENARIO:NUMBER, where the first
// mutant in mutants.bzl is 1, and 0 changes nothing.

#include <cstdlib>
#include <string_view>

namespace {

int mutant = 0;

bool IsMutant(int number) { return mutant == number; }

}  // namespace

// A copy keeps its include guard, so including it first, in this order, shuts the original out.
// clang-format off
#include "proofs/tie/spies.h"
#include "proofs/tie/mutated/blocking_queue.h"
#include "proofs/tie/mutated/worker.h"
#include "proofs/tie/mutated/worker_slots.h"
#include "proofs/tie/mutated/crew.h"
#include "proofs/tie/mutated/eager_executor.h"
#include "proofs/tie/scenarios.h"
// clang-format on

int main(int argc, char** argv) {
  const std::string_view argument = argc > 1 ? argv[1] : "";
  const size_t colon = argument.find(':');
  poolproof::Check(colon != std::string_view::npos, "give --scenario SCENARIO:NUMBER");
  mutant = static_cast<int>(std::strtol(argv[1] + colon + 1, nullptr, 10));
  poolproof::proofs::RunScenarios(argument.substr(0, colon));
}
