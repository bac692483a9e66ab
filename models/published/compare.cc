// Prints the matrices of designs against properties.

#include <exception>
#include <iostream>

#include "models/published/comparison.h"

int main() {
  using namespace poolproof::published;
  try {
    const Matrix executors = CompareExecutors();
    const Matrix hand_made = CompareHandMadePools();
    std::cout << "To see a failure's schedule:\n"
              << "./bazelw run //models/published:designs -- --scenario SCENARIO\n\n"
              << FailingScenarios(executors) << FailingScenarios(hand_made)
              << "\nThe hand-made pool, one defect at a time. Sizes are core/max/capacity.\n\n"
              << AsMarkdown(hand_made) << "\nExecutors. 3.0.5 and 3.0.6 are Dubbo's versions.\n\n"
              << AsMarkdown(executors) << "\ndocs/published-designs.md explains each case.\n";
  } catch (const std::exception& error) {
    std::cerr << "compare: " << error.what() << "\n";
    return 2;
  }
}
