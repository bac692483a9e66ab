// Turns on the mutant that POOLPROOF_MUTANT names, for a program with a main of its own.

#include <cstdlib>
#include <string>

#include "models/mutation/switches.h"

namespace {

[[gnu::constructor]] void TurnMutantOn() {
  const char* const number = std::getenv("POOLPROOF_MUTANT");
  if (number != nullptr) poolproof::mutation::active = std::stoi(number);
}

}  // namespace
