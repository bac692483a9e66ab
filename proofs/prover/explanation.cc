#include "proofs/prover/explanation.h"

#include <fmt/core.h>

#include <algorithm>

namespace poolproof::proofs {
namespace {

std::vector<Claim> ClaimsOf(const Proof& proof) {
  std::vector<Claim> claims = proof.invariants;
  claims.push_back({kNatural, "No count is negative.", {}});
  claims.insert(claims.end(), proof.properties.begin(), proof.properties.end());
  claims.push_back({kNeverStuck, "A thread that is awake has a step to take.", {}});
  if (proof.ranking) {
    claims.push_back({kRankNeverRises, "Once shut down, no step puts the end further off.", {}});
    claims.push_back({kSomeoneIsDue, "From shutdown until the end, some thread is due.", {}});
    claims.push_back({kRankFalls, "A due thread's step brings the end nearer.", {}});
  }
  return claims;
}

char Letter(size_t column) {
  return static_cast<char>(column < 26 ? 'a' + column : 'A' + column - 26);
}

char Mark(const Row& row, const std::string& claim) {
  if (std::ranges::contains(row.failures, claim, &Failure::claim)) return 'X';
  return std::ranges::contains(row.proved, claim) ? '.' : ' ';
}

}  // namespace

std::string ShowTable(const Proof& proof, const std::vector<Row>& table) {
  const std::vector<Claim> claims = ClaimsOf(proof);
  std::string text = fmt::format("== {} ==\n\nInvariants\n", proof.name);
  std::string letters;
  for (size_t column = 0; column < claims.size(); ++column) {
    if (column == proof.invariants.size() + 1) text += "Properties\n";
    text +=
        fmt::format("  {} {:<23}{}\n", Letter(column), claims[column].name, claims[column].meaning);
    letters += Letter(column);
  }
  text += fmt::format("\n{:<36}{}\n", "Step (. proved, X fails)", letters);
  for (const Row& row : table) {
    std::string line = fmt::format("{:<36}", row.step);
    for (const Claim& claim : claims) line += Mark(row, claim.name);
    line += fmt::format("  {}{}", row.function, row.can_fire ? "" : " (can never fire)");
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string ShowFailure(const Proof& proof, const Failure& failure) {
  const std::vector<Claim> claims = ClaimsOf(proof);
  const bool is_step = failure.step != kAtStart && failure.step != kInAnyState;
  std::string text = is_step ? fmt::format("The step `{}` breaks {}", failure.step, failure.claim)
                             : fmt::format("{} fails {}", failure.claim, failure.step);
  text += fmt::format(":\n{}\n", std::ranges::find(claims, failure.claim, &Claim::name)->meaning);
  for (const auto& [variable, before, after] : failure.example.values) {
    const bool changes = is_step && before != after;
    if (before == 0 && !changes) continue;
    text += fmt::format("  {:<16}{:>2}{:<7}{}\n", variable->name, before,
                        changes ? fmt::format(" -> {}", after) : "", variable->meaning);
  }
  return text + "  Everything else is 0.\n";
}

}  // namespace poolproof::proofs
