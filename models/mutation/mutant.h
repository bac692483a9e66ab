#ifndef POOLPROOF_MODELS_MUTATION_MUTANT_H_
#define POOLPROOF_MODELS_MUTATION_MUTANT_H_

#include <sstream>
#include <string>
#include <vector>

#include "models/harness/model_run.h"
#include "models/harness/source.h"

namespace poolproof::models {

struct Mutant {
  int number = 0;
  Line line = {};
  std::string name = {};  // "Function: kind: code", which outlasts edits to other lines.

  std::string kind() const {
    const std::size_t start = name.find(": ") + 2;
    return name.substr(start, name.find(": ", start) - start);
  }

  // The scenario as the mutated model takes it.
  std::string In(const std::string& scenario) const {
    return std::to_string(number) + ":" + scenario;
  }
};

// A list has a line "FILE LINE NAME" for each mutant, in order of number.
inline std::string AsListLine(const Mutant& mutant) {
  return mutant.line.file + " " + std::to_string(mutant.line.number) + " " + mutant.name + "\n";
}

inline std::vector<Mutant> ReadMutants(const std::string& path) {
  std::vector<Mutant> mutants;
  for (const std::string& line : ReadLines(path)) {
    Mutant mutant{static_cast<int>(mutants.size()) + 1};
    std::istringstream fields(line);
    std::getline(fields >> mutant.line.file >> mutant.line.number >> std::ws, mutant.name);
    mutants.push_back(mutant);
  }
  return mutants;
}

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_MUTATION_MUTANT_H_
