#include "proofs/proofs.h"

#include <z3++.h>

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <regex>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "proofs/prover/explanation.h"
#include "proofs/prover/prover.h"
#include "proofs/queue_system.h"

namespace poolproof::proofs {
namespace {

bool Breaks(const Proof& proof, const std::string& claim) {
  const std::vector<Failure> failures = FailuresIn(Prove(proof, Effort::kFirstFailure));
  return std::ranges::contains(failures, claim, &Failure::claim);
}

std::set<std::string> NamesOf(const std::vector<Claim>& claims) {
  std::set<std::string> names;
  for (const Claim& claim : claims) names.insert(claim.name);
  return names;
}

std::string Read(const std::filesystem::path& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

// The hyphenated names that stand between `before` and `after`.
std::set<std::string> NamesIn(const std::string& text, const std::string& before,
                              const std::string& after) {
  const std::regex pattern(before + "([a-z]+(-[a-z]+)+)" + after);
  return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1), {}};
}

TEST_CASE("Every claim is proved, and every step can fire") {
  for (const Proof& proof : AllProofs()) {
    for (const Row& row : Prove(proof)) {
      CAPTURE(proof.name, row.step);
      CHECK(row.can_fire);
      for (const Failure& failure : row.failures) FAIL_CHECK(ShowFailure(proof, failure));
    }
  }
}

// Two invariants might only hold each other up, so this drops whichever fails next, until what
// fails is a property, or counts-are-natural, on which the properties rest.
TEST_CASE("Every invariant is needed") {
  for (const Proof& proof : AllProofs()) {
    for (const Claim& invariant : proof.invariants) {
      CAPTURE(proof.name, invariant.name);
      Proof weaker = proof;
      for (std::string lost = invariant.name; NamesOf(weaker.invariants).contains(lost);) {
        DropInvariant(weaker, lost);
        const std::vector<Failure> failures = FailuresIn(Prove(weaker, Effort::kFirstFailure));
        REQUIRE(!failures.empty());
        lost = failures.back().claim;  // A row has its properties last.
      }
    }
  }
}

// Implies(a, b) is `!a || b`. If `!a` alone could be proved, the clause would say nothing.
TEST_CASE("The premise of every property can be met") {
  for (Proof proof : AllProofs()) {
    std::set<std::string> premises;
    for (const Claim& property : std::exchange(proof.properties, {})) {
      for (const Term& clause : property.clauses) {
        const Term::Node* const root = clause.nodes.end() - 1;
        if (root->op != Term::Op::kOr) continue;
        Term never;
        never.nodes = {};
        std::for_each(clause.nodes.begin(), root - root->number,
                      [&](const Term::Node& node) { never.nodes.Add(node); });
        const std::string name = property.name + " " + std::to_string(premises.size());
        premises.insert(name);
        proof.properties.push_back({name, "", {never}});
      }
    }
    REQUIRE(!premises.empty());
    std::set<std::string> met;
    for (const Failure& failure : FailuresIn(Prove(proof))) met.insert(failure.claim);
    CHECK(met == premises);
  }
}

TEST_CASE("Every flawed proof fails") {
  for (const auto& [proof, breaks] : FlawedProofs()) {
    CAPTURE(proof.name, breaks);
    CHECK(std::ranges::contains(FailuresIn(Prove(proof)), breaks, &Failure::claim));
  }
}

TEST_CASE("The prover rejects each kind of faulty proof") {
  Proof proof = QueueProof();
  SECTION("an invariant that is preserved, but false at the start") {
    proof.invariants.push_back({"closed", "", {!kOpen}});
    CHECK(Breaks(proof, "closed"));
  }
  SECTION("a false property") {
    proof.properties.push_back({"small", "", {kQueued < 200}});
    CHECK(Breaks(proof, "small"));
  }
  SECTION("a missing step") {
    FindTransition(proof, "woken: pop").when = kQueued > 1;
    CHECK(Breaks(proof, kNeverStuck));
  }
  SECTION("an invariant about one thread's argument") {
    proof.invariants.push_back({"modest", "", {kWanted < 200}});
    CHECK_THROWS_AS(Prove(proof), std::invalid_argument);
  }
  SECTION("a step that cannot fire") {
    FindTransition(proof, "putting: wait").when = kQueued > kCapacity;
    CHECK(std::ranges::count(Prove(proof), false, &Row::can_fire) == 1);
  }
}

TEST_CASE("The prover rejects each kind of faulty ranking") {
  Proof proof = ExecutorProof();
  Ranking& ranking = proof.ranking.value();  // NOLINT(bugprone-unchecked-optional-access): throws.
  SECTION("a rank that can be negative") {
    ranking.rank = ranking.rank - kCapacity;
    CHECK(Breaks(proof, kSomeoneIsDue));
  }
  SECTION("a rank that stands still") {
    ranking.rank = 0;
    CHECK(Breaks(proof, kRankFalls));
  }
  SECTION("a state in which nobody is due") {
    ranking.due.pop_back();
    CHECK(Breaks(proof, kSomeoneIsDue));
  }
  SECTION("a thread that is due only now and then") {
    ranking.due.push_back({ranking.due.front().place, kBusy == 0});
    CHECK(Breaks(proof, kRankNeverRises));
  }
}

TEST_CASE("An answer of unknown is an error") {
  z3::set_param("rlimit", 1);
  CHECK_THROWS_WITH(Prove(QueueProof()), Catch::Matchers::StartsWith("Z3 answered unknown"));
  z3::reset_params();
}

TEST_CASE("A counterexample is told in the component's words") {
  Proof proof = QueueProof();
  CHECK_THROWS_AS(DropInvariant(proof, "no-such-invariant"), std::invalid_argument);
  DropInvariant(proof, "wakeup-per-item");
  CHECK(ShowFailure(proof, FailuresIn(Prove(proof)).at(0)) ==
        "no-lost-wakeup fails (in any state):\n"
        "At rest, takers sleep only if it is empty, putters if full.\n"
        "  capacity         1       most that may wait\n"
        "  queued           1       length of the queue\n"
        "  sleepers         1       not_empty_.sleepers()\n"
        "  taker-asleep     1       takers waiting for an element\n"
        "  put              1       puts that succeeded\n"
        "  Everything else is 0.\n");
}

TEST_CASE("A proof, its page and the headers that cite the page list the same invariants") {
  for (const Proof& proof : AllProofs()) {
    CAPTURE(proof.name);
    const std::string page = "docs/proofs/" + proof.name + ".md";
    std::string headers;
    for (const auto& header : std::filesystem::directory_iterator("reference")) {
      const std::string text = Read(header);
      if (text.contains(page)) headers += text;
    }
    CHECK(NamesIn(headers, "\n//   ", "  ") == NamesOf(proof.invariants));
    CHECK(NamesIn(Read(page), R"(\n\| \*\*)", R"(\*\* \|)") == NamesOf(proof.invariants));
  }
}

// Z3 knows a variable by its name, and MustReach a step.
TEST_CASE("Names are distinct") {
  for (const Proof& proof : AllProofs()) {
    std::set<std::string> names;
    for (const Variable* variable : VariablesOf(proof)) CHECK(names.insert(variable->name).second);
    for (const Transition& step : proof.transitions) CHECK(names.insert(step.name).second);
  }
}

// The tie to the code orders each hold of the lock among the other steps, which relies on this.
TEST_CASE("A step uses only what its thread can see") {
  for (const Proof& proof : AllProofs()) {
    for (const Transition& step : proof.transitions) {
      for (const Variable* variable : VariablesOf({"", kAlways, {step}})) {
        CAPTURE(step.name, variable->name);
        if (variable->kind == Kind::kLocked) CHECK(step.event == Event::kSection);
        if (variable->kind != Kind::kAtomic) continue;
        CHECK(std::set{Event::kSection, Event::kRead, Event::kUpdate}.contains(step.event));
      }
    }
  }
}

}  // namespace
}  // namespace poolproof::proofs
