#include "checker/search/evidence.h"

#include <span>

#include "checker/abi/hooks.h"
#include "checker/machine/step.h"

namespace poolproof {

void Observations::AddNotes(std::string_view notes) {
  while (!notes.empty()) {
    const std::string text(notes.substr(1, notes.find('\0') - 1));
    switch (static_cast<Note>(notes.front())) {
      case Note::kReached:
        reached.insert(text);
        break;
      case Note::kMustReach:
        must_reach.insert(text);
        break;
      case Note::kBound:
        bounds.insert(text);
        break;
      case Note::kNarrowed:
        narrowed.insert(text);
        break;
      case Note::kSizes:
        sizes = text;
        break;
      case Note::kProperties:
        properties = text;
        break;
    }
    notes.remove_prefix(text.size() + 2);
  }
}

void Observations::AddRace(Address address) {
  failures.insert(Verdict::kDataRace);
  for (const Variable& global :
       std::span(poolproof_program.globals, poolproof_program.global_count)) {
    if (address - global.address < global.size) racy_globals.insert(global.address);
  }
}

void Observations::Add(const Observations& other) {
  const auto add = [](auto& to, const auto& from) { to.insert(from.begin(), from.end()); };
  states += other.states;
  steps += other.steps;
  add(bounds, other.bounds);
  add(narrowed, other.narrowed);
  add(reached, other.reached);
  add(must_reach, other.must_reach);
  add(failures, other.failures);
  add(racy_globals, other.racy_globals);
  if (sizes.empty()) sizes = other.sizes;
  if (properties.empty()) properties = other.properties;
}

}  // namespace poolproof
