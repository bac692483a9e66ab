#include "proofs/prover/proof.h"

#include <algorithm>
#include <stdexcept>

namespace poolproof::proofs {
namespace {

template <typename Named>
auto Find(std::vector<Named>& items, const std::string& name, const std::string& what) {
  std::string names;
  for (auto item = items.begin(); item != items.end(); ++item) {
    if (item->name == name) return item;
    names += std::string("\n  ") + std::string(item->name);
  }
  throw std::invalid_argument("there is no " + what + " `" + name + "`. There are:" + names);
}

}  // namespace

std::vector<const Variable*> VariablesOf(const Proof& proof) {
  std::vector<const Variable*> variables;
  const auto add = [&](const Variable* variable) {
    if (variable == nullptr || std::ranges::contains(variables, variable)) return;
    variables.insert(std::ranges::upper_bound(variables, variable->kind, {}, &Variable::kind),
                     variable);
  };
  const auto add_all = [&](const Term& term) {
    for (const Term::Node& node : term.nodes) add(node.variable);
  };
  add_all(proof.allowed);
  for (const Transition& step : proof.transitions) {
    for (const Variable* place : {step.from, step.to, step.spawns}) add(place);
    for (const Term* term : {&step.takes, &step.when, &step.gives, &step.wakes_one_if}) {
      add_all(*term);
    }
    for (const Change& change : step.changes) {
      add(change.variable);
      add_all(change.by);
    }
  }
  return variables;
}

Term AtRest(const Proof& proof, const Variable* but) {
  Term active = 0;
  for (const Variable* place : VariablesOf(proof)) {
    if (place->kind == Kind::kActive && place != but) active = active + *place;
  }
  return active == 0;
}

Transition& FindTransition(Proof& proof, const std::string& name) {
  return *Find(proof.transitions, name, "transition");
}

void DropInvariant(Proof& proof, const std::string& name) {
  proof.invariants.erase(Find(proof.invariants, name, "invariant"));
}

}  // namespace poolproof::proofs
