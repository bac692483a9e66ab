// The scenarios on the mutated reference. The argument is "MUTANT:SCENARIO".

#include <string_view>

#include "checker/model.h"
#include "models/mutation/switches.h"
#include "models/scenarios/catalog.h"

int main(int argc, char** argv) {
  const std::string_view argument = argc > 1 ? argv[1] : "";
  const std::size_t colon = argument.find(':');
  poolproof::Check(colon != std::string_view::npos, "bad scenario: expected MUTANT:SCENARIO");
  int& active = poolproof::mutation::active;
  for (const char digit : argument.substr(0, colon)) active = 10 * active + (digit - '0');
  poolproof::models::RunScenario(argument.substr(colon + 1));
}
