#include "proofs/proofs.h"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <set>
#include <stdexcept>
#include <string>

#include "proofs/prover/explanation.h"
#include "proofs/prover/prover.h"
#include "proofs/queue_system.h"

namespace poolproof::proofs {
namespace {

bool Breaks(const Proof& proof, const std::string& claim) {
  const std::vector<Failure> failures = FailuresIn(Prove(proof, Effort::kFirstFailure));
  return std::ranges::count(failures, claim, &Failure::claim) != 0;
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

TEST_CASE("Every invariant is needed") {
  for (const Proof& proof : AllProofs()) {
    for (const Claim& invariant : proof.invariants) {
      CAPTURE(proof.name, invariant.name);
      Proof weaker = proof;
      DropInvariant(weaker, invariant.name);
      CHECK(!FailuresIn(Prove(weaker, Effort::kFirstFailure)).empty());
    }
  }
}

TEST_CASE("Every broken design fails its proof") {
  for (const auto& [proof, breaks] : BrokenDesigns()) {
    CAPTURE(proof.name, breaks);
    CHECK(std::ranges::count(FailuresIn(Prove(proof)), breaks, &Failure::claim) != 0);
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
  SECTION("a rank that falls without end") {
    proof.rank.front() = proof.rank.front() - kCapacity;
    CHECK(Breaks(proof, kRankFalls));
  }
  SECTION("a step that cannot fire") {
    FindTransition(proof, "putting: wait").when = kQueued > kCapacity;
    CHECK(std::ranges::count(Prove(proof), false, &Row::can_fire) == 1);
  }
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
        if (variable->kind == Kind::kAtomic) CHECK(step.event <= Event::kUpdate);
        if (variable->kind == Kind::kAtomic) CHECK(step.event != Event::kCall);
      }
    }
  }
}

}  // namespace
}  // namespace poolproof::proofs
