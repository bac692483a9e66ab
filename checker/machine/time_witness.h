// Times during a replay. The schedule gives the outcome of each comparison, and this looks for
// readings of the clock that bring them all about, calculating just as the processor would. It
// shares nothing with the zones of the search, so it confirms a failure independently.

#ifndef POOLPROOF_CHECKER_MACHINE_TIME_WITNESS_H_
#define POOLPROOF_CHECKER_MACHINE_TIME_WITNESS_H_

#include <optional>
#include <vector>

#include "checker/machine/journal.h"
#include "checker/machine/step.h"
#include "checker/machine/timeline.h"

namespace poolproof {

// What a thread would do if `delay` more nanoseconds passed.
struct Postponed {
  auto operator<=>(const Postponed&) const = default;

  int64_t delay;
  Occasion occasion;
};

class TimeWitness final : public Timeline {
 public:
  TimeWitness(Journal& journal, Step& step) : journal_(journal), step_(step) { Restart(); }

  void Restart();
  // Past the end of the schedule, time passes only as it must, and steps can be undone.
  void Freeze() { is_frozen_ = true; }

  bool IsHandle(uint64_t bits, Number type) const override;
  uint64_t Read(bool by_library) override;
  void Pass(uint64_t deadline, bool is_idle) override;
  bool HasPassed(uint64_t deadline) const override { return TimeUntil(deadline) <= 0; }
  uint64_t Calculate(Calculation calculation, uint64_t left, uint64_t right) override;
  bool Compare(Calculation calculation, uint64_t left, uint64_t right, Occasion occasion) override;
  uint64_t Reveal(Calculation calculation, uint64_t handle) override;

  // False once no readings were found that fit.
  bool holds() const { return holds_; }
  int64_t TimeUntil(uint64_t deadline) const;
  // What `bits` stand for, which a later comparison may still change.
  uint64_t Resolve(uint64_t bits, Number type) const;

  // The comparisons from here on repeat for ever, unless time changes their outcomes.
  void BeginCycle() { cycle_start_ = demands_.size(); }
  std::vector<Postponed> FindPostponed();

 private:
  using Index = uint32_t;

  struct Node {
    enum class Kind { kConstant, kReading, kLater, kResult };

    Kind kind;
    Calculation calculation = {};
    Index left = 0;  // For a reading, the present before it.
    Index right = 0;
    uint64_t bits = 0;
    int64_t not_before = 0;  // For a reading.
  };
  struct Demand {
    Calculation calculation;
    Index left;
    Index right;
    bool outcome;
    Occasion occasion;
  };

  Index Append(Node node);
  Index NodeOf(uint64_t bits, Number type);
  void Evaluate(Index first, Index last);

  bool IsMet(const Demand& demand) const;
  long double Excess(const Demand& demand) const;
  void Require(const Demand& demand);
  // The least delay of the reading that would meet the demand.
  std::optional<int64_t> DelayFor(const Demand& demand, Index reading);
  // Delays the latest reading that helps.
  bool Meet(const Demand& demand);

  Journal& journal_;
  Step& step_;
  std::vector<Node> nodes_;  // By a handle's index. Each depends only on earlier ones.
  std::vector<Index> readings_;
  std::vector<Demand> demands_;
  Index node_count_ = 0;
  Index now_ = 0;
  bool is_frozen_ = false;
  size_t cycle_start_ = SIZE_MAX;
  bool holds_ = true;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_TIME_WITNESS_H_
