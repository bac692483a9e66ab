// Prints each proof's table, and a counterexample for each claim that fails.

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <exception>
#include <set>
#include <string>
#include <vector>

#include "proofs/proofs.h"
#include "proofs/prover/explanation.h"
#include "proofs/prover/prover.h"

namespace poolproof::proofs {
namespace {

bool Explain(const Proof& proof) {
  const std::vector<Row> table = Prove(proof);
  fmt::print("{}\n", ShowTable(proof, table));
  std::set<std::string> broken;
  for (const Failure& failure : FailuresIn(table)) {
    if (broken.insert(failure.claim).second) fmt::print("{}\n", ShowFailure(proof, failure));
  }
  if (!broken.empty()) fmt::print("The invariants allow these states; a run may not reach them.\n");
  fmt::print("{}: {}\n\n", proof.name, broken.empty() ? "proved" : "not proved");
  return broken.empty();
}

int Main(int argc, char** argv) {
  std::vector<Proof> proofs = AllProofs();
  const size_t sound_count = proofs.size();
  for (const FlawedProof& flawed : FlawedProofs()) proofs.push_back(flawed.proof);
  std::vector<std::string> names;
  names.reserve(proofs.size());
  for (const Proof& proof : proofs) names.push_back(proof.name);

  CLI::App app("Shows the proofs. Exits with 1 if one fails, and with 2 on an error.");
  std::string name;
  std::vector<std::string> dropped;
  CLI::Option* const system = app.add_option("system", name, "A system, or a flawed variant of one")
                                  ->check(CLI::IsMember(names));
  app.add_option("--drop", dropped, "Try the proof without this invariant; may be repeated")
      ->allow_extra_args(false)
      ->needs(system);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  if (name.empty()) proofs.erase(proofs.begin() + static_cast<int>(sound_count), proofs.end());
  bool proved = true;
  for (Proof& proof : proofs) {
    if (!name.empty() && proof.name != name) continue;
    for (const std::string& invariant : dropped) DropInvariant(proof, invariant);
    proved &= Explain(proof);
  }
  return proved ? 0 : 1;
}

}  // namespace
}  // namespace poolproof::proofs

int main(int argc, char** argv) {
  try {
    return poolproof::proofs::Main(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "explain: {}\n", error.what());
    return 2;
  }
}
