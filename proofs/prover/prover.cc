#include "proofs/prover/prover.h"

#include <z3++.h>

#include <algorithm>
#include <stdexcept>

#include "proofs/prover/encoding.h"

namespace poolproof::proofs {
namespace {

struct Goal {
  std::string name;
  z3::expr formula;
};
using Goals = std::vector<Goal>;

bool SpeaksOfSteps(const Term& term) {
  return std::ranges::contains(term.nodes, Term::Op::kNext, &Term::Node::op);
}

// An argument differs from thread to thread, so no step can be relied on to preserve it.
void RequireOfOneState(const Claim& invariant) {
  const auto is_argument = [](const Term::Node& node) {
    return node.variable != nullptr && node.variable->kind == Kind::kArgument;
  };
  for (const Term& clause : invariant.clauses) {
    if (SpeaksOfSteps(clause) || std::ranges::any_of(clause.nodes, is_argument)) {
      throw std::invalid_argument("the invariant " + invariant.name +
                                  " uses After() or a thread's argument");
    }
  }
}

class Prover {
 public:
  explicit Prover(const Proof& proof) : proof_(proof), invariants_(proof.invariants) {
    std::ranges::for_each(invariants_, RequireOfOneState);
    Claim& natural = invariants_.emplace_back(Claim{kNatural, {}, {}});
    for (const Variable* variable : encoding_.variables()) {
      if (Encoding::Changes(*variable)) natural.clauses.push_back(*variable >= 0);
    }
  }

  std::vector<Row> Run(Effort effort) {
    solver_.add(encoding_.Of(proof_.allowed));
    const Goals invariants = InvariantGoals([](Term clause) { return clause; });
    std::vector<Row> table = {Check({kAtStart, {}}, Start(), invariants)};

    for (const Goal& invariant : invariants) solver_.add(invariant.formula);
    Goals of_states = PropertyGoals(/*of_steps=*/false);
    of_states.push_back({kNeverStuck, NeverStuck()});
    if (proof_.ranking) of_states.push_back({kSomeoneIsDue, SomeoneIsDue(*proof_.ranking)});
    table.push_back(Check({kInAnyState, {}}, context_.bool_val(true), of_states));

    Goals of_steps = InvariantGoals(After);
    for (const Goal& goal : PropertyGoals(/*of_steps=*/true)) of_steps.push_back(goal);
    for (const Transition& step : Steps()) {
      if (effort == Effort::kFirstFailure && !FailuresIn(table).empty()) break;
      Goals goals = of_steps;
      if (proof_.ranking) AddRankGoals(*proof_.ranking, step, goals);
      table.push_back(Check({step.name, step.function}, encoding_.Of(step), goals));
    }
    return table;
  }

 private:
  std::vector<Transition> Steps() const {
    std::vector<Transition> steps = proof_.transitions;
    for (const Variable* place : encoding_.variables()) {
      if (place->kind != Kind::kAsleep) continue;
      steps.push_back(Named({.verb = "wake unprompted",
                             .function = "WaitUntil",
                             .event = Event::kWake,
                             .from = place,
                             .to = place->wakes_to}));
    }
    return steps;
  }

  Goals InvariantGoals(Term (*when)(Term)) const {
    Goals goals;
    for (Claim invariant : invariants_) {
      for (Term& clause : invariant.clauses) clause = when(clause);
      goals.push_back({invariant.name, encoding_.AllOf(invariant.clauses)});
    }
    return goals;
  }

  Goals PropertyGoals(bool of_steps) const {
    Goals goals;
    for (Claim property : proof_.properties) {
      std::erase_if(property.clauses, [&](const Term& c) { return SpeaksOfSteps(c) != of_steps; });
      if (property.clauses.empty()) continue;
      goals.push_back({property.name, encoding_.AllOf(property.clauses)});
    }
    return goals;
  }

  z3::expr Start() const {
    std::vector<Term> zeros;
    for (const Variable* variable : encoding_.variables()) {
      if (Encoding::Changes(*variable)) zeros.push_back(*variable == 0);
    }
    return encoding_.AllOf(zeros);
  }

  z3::expr NeverStuck() {
    z3::expr all = context_.bool_val(true);
    for (const Variable* place : encoding_.variables()) {
      if (place->kind != Kind::kActive) continue;
      z3::expr fine = encoding_.Of(*place == 0);
      for (const Transition& step : proof_.transitions) {
        if (step.from == place) fine = fine || encoding_.Of(step.when);
      }
      all = all && fine;
    }
    return all;
  }

  z3::expr SomeoneIsDue(const Ranking& ranking) const {
    Term someone = ranking.stopped;
    for (const auto& [place, when] : ranking.due) {
      if (place->kind == Kind::kActive) someone = someone || (*place > 0 && when);
    }
    return encoding_.Of(Implies(ranking.stopping, someone && ranking.rank >= 0));
  }

  void AddRankGoals(const Ranking& ranking, const Transition& step, Goals& goals) const {
    const z3::expr stopping = encoding_.Of(ranking.stopping);
    std::vector<Term> kept = {After(ranking.stopping), After(ranking.rank) <= ranking.rank};
    for (const auto& [place, when] : ranking.due) {
      kept.push_back(Implies(when, After(when)));
      if (place != step.from) continue;
      const Term falls = Implies(when, After(ranking.rank) < ranking.rank);
      goals.push_back({kRankFalls, z3::implies(stopping, encoding_.Of(falls))});
    }
    goals.push_back({kRankNeverRises, z3::implies(stopping, encoding_.AllOf(kept))});
  }

  Row Check(Row row, const z3::expr& given, const Goals& goals) {
    solver_.push();
    solver_.add(given);
    row.can_fire = IsPossible(context_.bool_val(true));
    z3::expr_vector formulas(context_);
    for (const Goal& goal : goals) formulas.push_back(goal.formula);
    const bool all_hold = !IsPossible(!z3::mk_and(formulas));
    for (const Goal& goal : goals) {
      if (all_hold || !IsPossible(!goal.formula)) {
        row.proved.push_back(goal.name);
      } else {
        row.failures.push_back({goal.name, row.step, Smallest(!goal.formula)});
      }
    }
    solver_.pop();
    return row;
  }

  // Requires IsPossible(formula).
  Counterexample Smallest(const z3::expr& formula) {
    z3::expr size = context_.int_val(0);
    for (const Variable* variable : encoding_.variables()) {
      const z3::expr value = encoding_.Now(*variable);
      size = size + z3::ite(value < 0, -2 * value, value);
    }
    for (int bound = 0; !IsPossible(formula && size <= bound);) ++bound;
    const auto value = [&](const z3::expr& of) {
      return model_.eval(of, true).get_numeral_int64();
    };
    Counterexample example;
    for (const Variable* variable : encoding_.variables()) {
      example.values.push_back(
          {variable, value(encoding_.Now(*variable)), value(encoding_.Next(*variable))});
    }
    return example;
  }

  // If so, `model_` says how.
  bool IsPossible(const z3::expr& formula) {
    solver_.push();
    solver_.add(formula);
    const z3::check_result answer = solver_.check();
    if (answer == z3::unknown) {
      throw std::runtime_error("Z3 answered unknown: " + solver_.reason_unknown());
    }
    if (answer == z3::sat) model_ = solver_.get_model();
    solver_.pop();
    return answer == z3::sat;
  }

  const Proof& proof_;
  std::vector<Claim> invariants_;
  z3::context context_;
  z3::solver solver_{context_, z3::solver::simple()};
  z3::model model_{context_};
  Encoding encoding_{context_, proof_};
};

}  // namespace

std::vector<Row> Prove(const Proof& proof, Effort effort) { return Prover(proof).Run(effort); }

std::vector<Failure> FailuresIn(const std::vector<Row>& table) {
  std::vector<Failure> failures;
  for (const Row& row : table) {
    failures.insert(failures.end(), row.failures.begin(), row.failures.end());
  }
  return failures;
}

}  // namespace poolproof::proofs
