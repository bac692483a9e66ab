#include "checker/search/search.h"

#include "checker/search/strategies.h"

namespace poolproof {

SearchResult Search(Machine& machine, const SearchOptions& options, Budget& budget) {
  const auto strategy = options.strategy == Strategy::kCached ? SearchWithCache : SearchWithRelacy;
  SearchResult result;
  do {
    machine.SetStopwatch([&] {
      budget.CheckSoon();
      return budget.Spent();
    });
    const Evidence evidence = strategy(machine, options, budget);
    machine.SetStopwatch(nullptr);
    result = {Judge(machine, evidence, budget), evidence};
  } while (result.is_unconfirmed && machine.Refine());
  if (options.rules.timeouts_last) result.bounds.emplace(kTimeoutsLastBound);
  result.seconds = budget.elapsed_seconds();
  return result;
}

}  // namespace poolproof
