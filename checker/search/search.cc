#include "checker/search/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "checker/search/strategies.h"

namespace poolproof {
namespace {

// Those that a program which counts cores must be exhausted with, and those that are only tried.
constexpr uint32_t kCoreCounts[] = {2, 1, 3};
constexpr uint32_t kLargeCoreCounts[] = {4, 8, 32};

// In steps. Trials of seeds may also take a share of what the searches before them did.
constexpr uint64_t kWorkOfTrial = 20'000;
constexpr uint64_t kWorkOfAllSeeds = 100'000;
constexpr uint64_t kSeedsShare = 8;

bool IsOpenToDoubt(const Judgement& judgement) {
  return judgement.is_unconfirmed || judgement.verdict == Verdict::kLivelock ||
         (judgement.verdict == Verdict::kIncomplete && judgement.schedule);
}

// Searches each environment that the program turns out to depend on.
class Survey {
 public:
  Survey(Machine& machine, const SearchOptions& options, Budget& budget)
      : machine_(machine), options_(options), budget_(budget) {}

  SearchResult Run() && {
    machine_.ForgetDependencies();
    machine_.ForgetRefinements();
    const bool chosen = !options_.cores.empty();
    const std::span<const uint32_t> counts =
        chosen ? std::span(options_.cores) : std::span<const uint32_t>(kCoreCounts);
    for (const uint32_t cores : counts) {
      if (!IsOpen() || !ExhaustWith(cores)) break;
      exhausted_cores_.insert(cores);
      if (dependencies_.counts_cores == 0) break;
    }
    if (dependencies_.counts_cores != 0 && !chosen) TryMoreCores();
    if (dependencies_.computes_with_ids != 0 && varies_addresses()) TrySeeds(counts.front());
    DescribeBounds();
    return std::move(result_);
  }

 private:
  bool varies_addresses() const { return !options_.rules.fixed_addresses; }

  bool IsOpen() const {
    return !is_judged_ || result_.verdict == Verdict::kVerified ||
           (options_.keep_going && IsBug(result_.verdict));
  }

  bool ExhaustWith(uint32_t cores) {
    Environment environment = {.cores = cores};
    bool exhausted = Exhaust(environment);
    while (IsOpen() && varies_addresses()) {
      const Environment reusing = {cores, dependencies_.reusable_sizes(),
                                   dependencies_.reusable_ids() ? 1U : 0U};
      if (std::exchange(environment, reusing) == reusing) break;
      exhausted &= Exhaust(environment);
    }
    return exhausted || options_.keep_going;
  }

  void TryMoreCores() {
    for (const uint32_t cores : kLargeCoreCounts) {
      if (Try({.cores = cores})) exhausted_cores_.insert(cores);
    }
  }

  void TrySeeds(uint32_t cores) {
    const uint64_t start = machine_.step().work;
    const uint64_t end = start + kWorkOfAllSeeds + (start - first_work_) / kSeedsShare;
    for (uint32_t seed = 2; machine_.step().work < end && MayTry(); ++seed) {
      if (Try({.cores = cores, .seed = seed})) ++exhausted_seeds_;
    }
  }

  bool Exhaust(const Environment& environment) {
    SearchOptions options = options_;
    options.rules.environment = environment;
    const SearchResult result = SearchOne(options);
    result_.Add(result);
    // The first failure stands.
    if (!std::exchange(is_judged_, true) || result_.verdict == Verdict::kVerified) Adopt(result);
    return result.verdict == Verdict::kVerified;
  }

  bool MayTry() {
    return result_.verdict == Verdict::kVerified && options_.strategy == Strategy::kCached &&
           !budget_.Spent();
  }

  // A short search, of which only a bug counts. Returns whether it was exhausted with none.
  bool Try(const Environment& environment) {
    if (!MayTry()) return false;
    SearchOptions options = options_;
    options.rules.environment = environment;
    options.max_work = kWorkOfTrial;
    const SearchResult result = SearchOne(options);
    result_.steps += result.steps;
    if (IsBug(result.verdict)) {
      result_.failures = result.failures;
      Adopt(result);
    }
    return result.verdict == Verdict::kVerified;
  }

  void Adopt(const Judgement& judgement) { static_cast<Judgement&>(result_) = judgement; }

  SearchResult SearchOne(const SearchOptions& options) {
    const auto search = options.strategy == Strategy::kCached ? SearchWithCache : SearchWithRelacy;
    SearchResult result;
    do {
      machine_.SetStopwatch([this] {
        budget_.CheckSoon();
        return budget_.Spent();
      });
      const Evidence evidence = search(machine_, options, budget_);
      machine_.SetStopwatch(nullptr);
      result = {Judge(machine_, evidence, budget_), evidence};
    } while (IsOpenToDoubt(result) && machine_.Refine(!result.is_unconfirmed));
    return result;
  }

  void DescribeBounds() {
    if (result_.schedule) {
      DescribeRules(result_.schedule->rules, dependencies_.counts_cores != 0, result_.bounds);
      return;
    }
    DescribeRules(options_.rules, /*counts_cores=*/false, result_.bounds);
    if (dependencies_.counts_cores != 0 && !exhausted_cores_.empty()) {
      result_.bounds.insert(
          fmt::format("core counts exhausted: {}", fmt::join(exhausted_cores_, ", ")));
    }
    if (dependencies_.computes_with_ids != 0 && result_.verdict == Verdict::kVerified) {
      result_.bounds.insert(
          fmt::format("sets of thread ids and addresses exhausted: {}", exhausted_seeds_));
    }
  }

  Machine& machine_;
  const SearchOptions& options_;
  Budget& budget_;
  const Dependencies& dependencies_ = machine_.dependencies();
  const uint64_t first_work_ = machine_.step().work;
  SearchResult result_;
  bool is_judged_ = false;
  std::set<uint32_t> exhausted_cores_;
  uint32_t exhausted_seeds_ = 1;
};

}  // namespace

void DescribeRules(const Rules& rules, bool counts_cores, std::set<std::string>& bounds) {
  if (rules.timeouts_last) bounds.emplace("waits time out only when nothing else can run");
  if (rules.fixed_addresses) bounds.emplace("addresses and thread ids are fixed");
  if (rules.environment.seed != 0) bounds.emplace("with other thread ids and addresses");
  const uint32_t cores = rules.environment.cores;
  if (counts_cores) bounds.insert(fmt::format("on {} core{}", cores, cores == 1 ? "" : "s"));
}

SearchResult Search(Machine& machine, const SearchOptions& options, Budget& budget) {
  SearchResult result = Survey(machine, options, budget).Run();
  result.seconds = budget.elapsed_seconds();
  return result;
}

}  // namespace poolproof
