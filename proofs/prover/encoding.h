// Encoding: what a system's terms and steps mean, as Z3 formulas over two states.

#ifndef POOLPROOF_PROOFS_PROVER_ENCODING_H_
#define POOLPROOF_PROOFS_PROVER_ENCODING_H_

#include <z3++.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "proofs/prover/proof.h"

namespace poolproof::proofs {

class Encoding {
 public:
  Encoding(z3::context& context, const Proof& proof)
      : context_(context), variables_(VariablesOf(proof)) {}

  const std::vector<const Variable*>& variables() const { return variables_; }

  static bool Changes(const Variable& variable) {
    return variable.kind != Kind::kSetting && variable.kind != Kind::kArgument;
  }

  z3::expr Now(const Variable& variable) const { return context_.int_const(variable.name); }
  z3::expr Next(const Variable& variable) const {
    return Changes(variable) ? Suffixed(variable, "'") : Now(variable);
  }

  z3::expr Of(const Term& term) const {
    return Evaluate(term, [&](const Term::Node& node) {
      if (node.op == Term::Op::kNumber) return context_.int_val(node.number);
      return node.op == Term::Op::kNow ? Now(*node.variable) : Next(*node.variable);
    });
  }

  z3::expr AllOf(const std::vector<Term>& clauses) const {
    z3::expr_vector all(context_);
    for (const Term& clause : clauses) all.push_back(Of(clause));
    return z3::mk_and(all);
  }

  // Relates the state before the step to the state after it.
  z3::expr Of(const Transition& step) const {
    z3::expr_vector facts(context_);
    facts.push_back(Of(step.when));
    if (step.from != nullptr) facts.push_back(Of(1 <= step.takes && step.takes <= *step.from));

    std::map<const Variable*, z3::expr> next;
    for (const Variable* variable : variables_) next.emplace(variable, Now(*variable));
    const auto add = [&](const Variable* variable, const z3::expr& amount) {
      if (variable != nullptr) next.at(variable) = next.at(variable) + amount;
    };
    add(step.from, -Of(step.takes));
    add(step.to, Of(step.gives));
    add(step.spawns, context_.int_val(1));
    for (const Change& change : step.changes) add(change.variable, Of(change.by));

    // notify_one wakes any one of the sleepers, at whichever place, if there is one.
    z3::expr candidates = context_.int_val(0);
    z3::expr chosen = context_.int_val(0);
    for (const Variable* place : variables_) {
      if (place->kind != Kind::kAsleep) continue;
      z3::expr woken = Now(*place);
      if (!std::ranges::contains(step.wakes_all, place->sleeps_on)) {
        if (place->sleeps_on != step.wakes_one) continue;
        woken = Suffixed(*place, " woken");
        facts.push_back(0 <= woken && woken <= Now(*place));
        candidates = candidates + Now(*place);
        chosen = chosen + woken;
      }
      add(place, -woken);
      add(place->wakes_to, woken);
    }
    facts.push_back(z3::ite(Of(step.wakes_one_if) && candidates > 0, chosen == 1, chosen == 0));

    for (const Variable* variable : variables_) {
      facts.push_back(Next(*variable) == next.at(variable));
    }
    return z3::mk_and(facts);
  }

 private:
  z3::expr Suffixed(const Variable& variable, const char* suffix) const {
    return context_.int_const((std::string(variable.name) + suffix).c_str());
  }

  z3::context& context_;
  std::vector<const Variable*> variables_;
};

}  // namespace poolproof::proofs

#endif  // POOLPROOF_PROOFS_PROVER_ENCODING_H_
