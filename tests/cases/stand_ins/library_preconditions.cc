// expect: misuse in StepsPastTheEnd
// expect: misuse in StepsBeforeTheBeginning
// expect: misuse in StepsBackInAnEmptySet
// expect: verified in StepsWithin
// expect: misuse in RethrowsNothing
// Preconditions of the library's compiled parts.

#include <cassert>
#include <exception>
#include <set>

#include "parts/scenarios.h"

std::set<int> numbers;

void StepsPastTheEnd() {
  numbers = {1, 2};
  assert(++numbers.end() != numbers.end());
}

void StepsBeforeTheBeginning() {
  numbers = {1, 2};
  (void)--numbers.begin();
}

void StepsBackInAnEmptySet() { (void)--numbers.end(); }

void StepsWithin() {
  numbers = {1};
  assert(--numbers.end() == numbers.begin() && ++numbers.begin() == numbers.end());
}

void RethrowsNothing() { std::rethrow_exception(nullptr); }

int main(int, char** argv) {
  SCENARIO(StepsPastTheEnd)
  SCENARIO(StepsBeforeTheBeginning)
  SCENARIO(StepsBackInAnEmptySet)
  SCENARIO(StepsWithin)
  SCENARIO(RethrowsNothing)
  return 1;
}
