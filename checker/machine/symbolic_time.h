// Times during a search. Each handle names a term over the points of a zone, and a comparison that
// the zone does not settle goes both ways. docs/time.md has the argument.

#ifndef POOLPROOF_CHECKER_MACHINE_SYMBOLIC_TIME_H_
#define POOLPROOF_CHECKER_MACHINE_SYMBOLIC_TIME_H_

#include <deque>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "checker/abi/rules.h"
#include "checker/machine/fingerprint.h"
#include "checker/machine/journal.h"
#include "checker/machine/lessons.h"
#include "checker/machine/step.h"
#include "checker/machine/time_zone.h"
#include "checker/machine/timeline.h"

namespace poolproof {

class SymbolicTime final : public Timeline {
 public:
  // Under timeouts_last, a comparison waits for time to pass only on one of the `loop_ends`.
  SymbolicTime(const Rules& rules, Journal& journal, Lessons& lessons, Step& step,
               const std::set<Occasion>& loop_ends)
      : rules_(rules), journal_(journal), lessons_(lessons), step_(step), loop_ends_(loop_ends) {}

  bool IsHandle(uint64_t bits, Number type) const override;
  uint64_t Read(bool by_library) override;
  void Pass(uint64_t deadline, bool is_idle) override;
  bool HasPassed(uint64_t deadline) const override;
  uint64_t Calculate(Calculation calculation, uint64_t left, uint64_t right) override;
  bool Compare(Calculation calculation, uint64_t left, uint64_t right, Occasion occasion) override;
  uint64_t Reveal(Calculation calculation, uint64_t handle) override;

  void BeginStep() { is_edited_ = false; }
  bool is_edited() const { return is_edited_; }
  // Forgets all but what the program holds, in order of place, and puts that in a standard form.
  void EndStep(std::span<const HeldTime> held);
  Fingerprint fingerprint() const { return state().fingerprint; }
  uint32_t point_count() const { return state().zone.size(); }

  // Keeps more from here on. False if nothing was being lost.
  bool Sharpen();
  void Blunt();

 private:
  static constexpr Lesson kTimesAreCompared = LessonOn(Topic::kTimesAreCompared);

  struct Entry {
    Term term;
    bool is_used = false;
    bool is_narrow = false;
    uint32_t additions = 0;  // How many times in a row a constant was added to it.
  };
  struct State {
    Zone zone;
    std::vector<Entry> entries;  // By a handle's index.
    Fingerprint fingerprint = 0;
  };

  const State& state() const { return *state_; }
  State& Edit();
  bool KeepsOrder() const;

  Term TermOf(uint64_t bits, Number type) const;
  uint64_t Box(Term term, Number type);

  Term Sum(Term left, Term right, bool subtracts = false);
  Term Product(Term left, Term right);
  Term Quotient(const Term& dividend, const Term& divisor, Calculation calculation);
  Term Truncate(const Term& term, Wide divisor);
  Term Convert(const Term& term, Calculation calculation);
  // As a value of that type, whose bits are the same.
  Term Interpret(const Term& term, Number type);

  // An equal term that is not rounded, over a new point.
  Term Unround(const Term& term);
  // The same if this step has made one, or else `term`.
  Term AsUnrounded(const Term& term) const;
  // A new instant, or difference of two, that is at most `slack` below `sum`.
  Term Name(const Term& sum, int64_t slack);
  // A total of durations is measured from its first instant. False if none is known to be that.
  bool KeepStart(Term& term);
  // Or it keeps only its range, over two points of its own.
  void KeepRange(Term& term);
  // Leaves one point, or the difference of two.
  void Simplify(Term& term);
  // Makes a deadline a point of its own, or adding a period to it would never repeat a state.
  void Rebase(Entry& entry);

  // Chooses, if the zone allows both.
  bool IsNegative(const Term& term);
  void AssumeNegative(const Term& term);
  bool IsNeverNegative(const Term& term) const;

  const Rules& rules_;
  Journal& journal_;
  Lessons& lessons_;
  Step& step_;
  const std::set<Occasion>& loop_ends_;

  // A step's first change goes to a copy, so going back only moves `state_`.
  std::deque<State> states_{1};
  State* state_ = &states_.front();
  size_t depth_ = 0;

  Horizon horizon_;
  bool keeps_order_ = false;

  // These last for one step.
  bool is_edited_ = false;
  uint32_t next_entry_ = 0;
  uint64_t library_reading_ = 0;
  std::vector<std::pair<Term, Term>> unrounded_;
  // These describe the calculation in progress.
  bool may_wait_ = false;
  bool is_deadline_test_ = false;

  Zone spare_zone_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_SYMBOLIC_TIME_H_
