#include "tests/memory_model/axioms.h"

#include <algorithm>
#include <array>

#include "tests/memory_model/relation.h"

namespace poolproof::testing {
namespace {

using Kind = Instruction::Kind;
using enum Order;

constexpr int kInitial = -1;  // Stands for a location's first value.

bool Acquires(Order order) { return order != kRelaxed && order != kRelease; }
bool Releases(Order order) { return order != kRelaxed && order != kAcquire; }

// What an instruction does in one candidate execution.
struct Event {
  bool runs = false;
  bool reads = false;
  bool writes = false;
  Order order = kRelaxed;
  int source = kInitial;  // The write that it reads.
  int place = kInitial;   // Of its write, in the modification order.
  int read = 0;
  int written = 0;
};

// Each Choose function tries every way to settle one thing, and goes on to the next.
class Enumerator {
 public:
  explicit Enumerator(const Litmus& litmus)
      : code_(litmus), size_(static_cast<int>(litmus.size())), events_(litmus.size()) {}

  Allowed Run() {
    ChooseEvents(0);
    return allowed_;
  }

 private:
  void ChooseEvents(int index) {
    if (index == size_) {
      sequenced_ = Relation::Where(size_, [&](int a, int b) { return IsSequenced(a, b); });
      preserved_ =
          Relation::Where(size_, [&](int a, int b) { return IsSequenced(a, b) && !MayPass(b, a); });
      ChooseModificationOrder(0);
      return;
    }
    const Instruction& next = code_[index];
    const auto go_on = [&](const Event& event) {
      events_[index] = event;
      ChooseEvents(index + 1);
    };
    go_on({true, next.reads(), next.may_write(), next.order});
    if (next.kind == Kind::kCompareExchange) go_on({true, true, false, next.failure_order});
    if (next.guard) go_on({});
  }

  void ChooseModificationOrder(int location) {
    if (location == kLocations) return ChooseSources(0);
    std::vector<int>& writes = writes_[location];
    writes.clear();
    for (int index = 0; index < size_; ++index) {
      if (events_[index].writes && code_[index].location == location) writes.push_back(index);
    }
    do {
      for (int place = 0; place < std::ssize(writes); ++place) events_[writes[place]].place = place;
      const auto goes_back = [&](int a, int b) { return IsSequenced(b, a); };
      if (std::ranges::adjacent_find(writes, goes_back) != writes.end()) continue;
      ChooseModificationOrder(location + 1);
    } while (std::ranges::next_permutation(writes).found);
  }

  void ChooseSources(int index) {
    if (index == size_) return Judge();
    Event& event = events_[index];
    if (!event.reads) return ChooseSources(index + 1);
    const std::vector<int>& writes = writes_[code_[index].location];
    for (int place = kInitial; place < std::ssize(writes); ++place) {
      // [atomics.order]/10: an update reads the last value before its own write.
      if (event.writes && place != event.place - 1) continue;
      event.source = place == kInitial ? kInitial : writes[place];
      ChooseSources(index + 1);
    }
  }

  bool IsSequenced(int a, int b) const {
    return a < b && code_[a].thread == code_[b].thread && events_[a].runs && events_[b].runs;
  }

  // The standard only asks that no value come out of thin air. Here that means that reads-from has
  // no cycle with the program order, less the pairs that docs/memory-model.md lets change places.
  bool MayPass(int store, int earlier) const {
    const Instruction& moved = code_[store];
    if (!moved.may_write() || moved.kind == Kind::kCompareExchange || moved.order != kRelaxed) {
      return false;
    }
    for (int index = store - 1; index >= 0 && code_[index].thread == moved.thread; --index) {
      const Instruction& passed = code_[index];
      const bool is_update = passed.reads() && passed.may_write();
      const bool same_location = passed.location == moved.location;
      if (index == moved.guard || index == moved.operand_from || passed.kind == Kind::kFence ||
          (is_update && Acquires(passed.order)) ||
          (passed.kind == Kind::kCompareExchange && Acquires(passed.failure_order)) ||
          (moved.reads() && passed.may_write() && same_location)) {
        return false;
      }
      if (index <= earlier && events_[index].reads && !same_location) return true;
    }
    return false;
  }

  // False if the values contradict which instructions run, or which compare-exchanges succeed.
  bool Evaluate() {
    for (int round = 0; round < size_; ++round) {
      for (int index = 0; index < size_; ++index) {
        const Instruction& instruction = code_[index];
        Event& event = events_[index];
        event.read = event.source == kInitial ? 0 : events_[event.source].written;
        event.written = (instruction.kind == Kind::kAdd ? event.read : 0) +
                        (instruction.operand_from ? events_[*instruction.operand_from].read
                                                  : instruction.operand);
      }
    }
    for (int index = 0; index < size_; ++index) {
      const Instruction& instruction = code_[index];
      const Event& event = events_[index];
      if (instruction.guard && event.runs != (events_[*instruction.guard].read != 0)) return false;
      if (instruction.kind == Kind::kCompareExchange && event.runs &&
          event.writes != (event.read == instruction.expected)) {
        return false;
      }
    }
    return true;
  }

  // [atomics.order]/3. A read comes between the write that it reads and the next.
  Relation CoherenceOrder() const {
    const auto rank = [&](const Event& event) {
      if (event.writes) return 2 * event.place;
      return 2 * (event.source == kInitial ? kInitial : events_[event.source].place) + 1;
    };
    const auto is_access = [&](int index) { return events_[index].reads || events_[index].writes; };
    return Relation::Where(size_, [&](int a, int b) {
      return is_access(a) && is_access(b) && code_[a].location == code_[b].location &&
             rank(events_[a]) < rank(events_[b]);
    });
  }

  template <typename Predicate>
  Relation Events(Predicate holds) const {
    return Relation::Among(size_,
                           [&](int each) { return events_[each].runs && holds(events_[each]); });
  }

  void Judge() {
    const Relation reads_from =
        Relation::Where(size_, [&](int a, int b) { return events_[b].source == a; });
    const Relation coherence = CoherenceOrder();
    if (!(sequenced_ * coherence).IsIrreflexive()) return;  // A quick part of the rule below.
    if (!(preserved_ | reads_from).IsAcyclic() || !Evaluate()) return;

    // [intro.races]/5, [atomics.order]/2 and [atomics.fences].
    const Relation writes = Events([](const Event& each) { return each.writes; });
    const Relation fences = Events([](const Event& each) { return !each.reads && !each.writes; });
    const Relation releases = Events([](const Event& each) { return Releases(each.order); });
    const Relation acquires = Events([](const Event& each) { return Acquires(each.order); });
    const Relation release_sequence = writes | (reads_from * writes).Closure();
    const Relation synchronises = (releases | releases * fences * sequenced_) * release_sequence *
                                  reads_from * (acquires | sequenced_ * fences * acquires);

    // [intro.races]/10 and 14 to 18.
    const Relation happens = (sequenced_ | synchronises).Closure();
    if (!happens.IsIrreflexive() || !(happens * coherence).IsIrreflexive()) return;

    // [intro.races]/12 and [atomics.order]/4.
    const Relation seq_cst = Events([](const Event& each) { return each.order == kSequential; });
    const Relation strongly_happens =
        (sequenced_ | seq_cst * synchronises * seq_cst | sequenced_ * happens * sequenced_)
            .Closure();
    const Relation precedes =
        seq_cst * strongly_happens * seq_cst |
        (seq_cst | seq_cst * fences * happens) * coherence * (seq_cst | happens * fences * seq_cst);
    if (!precedes.IsAcyclic()) return;

    const Outcome outcome = OutcomeOfEvents();
    allowed_.outcomes.insert(outcome);
    if ((sequenced_ | reads_from).IsAcyclic()) allowed_.without_load_buffering.insert(outcome);
    if ((sequenced_ | reads_from | precedes).IsAcyclic())
      allowed_.with_scheduled_seq_cst.insert(outcome);
  }

  Outcome OutcomeOfEvents() const {
    Outcome outcome;
    const auto add = [&](int value) { outcome += static_cast<char>('a' + value); };
    for (int index = 0; index < size_; ++index) {
      if (code_[index].reads() && !code_[index].discards) add(events_[index].read);
    }
    for (const std::vector<int>& writes : writes_) {
      add(writes.empty() ? 0 : events_[writes.back()].written);
    }
    return outcome;
  }

  const Litmus& code_;
  const int size_;
  std::vector<Event> events_;
  std::array<std::vector<int>, kLocations> writes_;  // In modification order.
  Relation sequenced_;
  Relation preserved_;
  Allowed allowed_;
};

}  // namespace

Allowed Enumerate(const Litmus& litmus) { return Enumerator(litmus).Run(); }

}  // namespace poolproof::testing
