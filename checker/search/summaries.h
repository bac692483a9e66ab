// The summaries of races.h, each stored once and known by its number.

#ifndef POOLPROOF_CHECKER_SEARCH_SUMMARIES_H_
#define POOLPROOF_CHECKER_SEARCH_SUMMARIES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "checker/search/intern_table.h"
#include "checker/search/race_terms.h"

namespace poolproof {

class Summaries {
 public:
  using Id = uint32_t;
  static constexpr Id kEmpty = 1;

  // An access that a step makes, and that some future races with.
  struct Race {
    uint32_t action;
    uint32_t access;
  };

  explicit Summaries(const RaceTerms& terms);

  // The summary before a step, given the one after it.
  Id Before(LabelId label, Id after);
  // Reorders `ids`.
  Id Union(std::span<Id> ids);

  // Whether any call of Before has met a race.
  bool met_race() const { return !races_.empty(); }
  std::vector<Race> RacesIn(LabelId label, Id after);

 private:
  // A summary is a list of entries. Each is a set of agents and then a set of accesses, as bits.
  using Word = uint64_t;

  struct Sorted {
    Word folded;
    const Word* entry;
  };

  std::span<const Word> Words(Id id) const {
    return {&stored_[starts_[id]], &stored_[starts_[id + 1]]};
  }
  void Load(Id id) { work_.insert(work_.end(), Words(id).begin(), Words(id).end()); }
  void Undo(LabelId label, Id after);
  void UndoAccesses(const RaceTerms::Action& action, uint32_t index);
  Id Store();

  const RaceTerms& terms_;
  const size_t agent_words_;
  const size_t width_;
  SharedArena arena_;
  InternTable ids_{arena_};
  InternTable befores_{arena_};
  InternTable unions_{arena_};
  PagedVector<Word> stored_;
  std::vector<size_t> starts_ = {0, 0};
  std::vector<Word> work_;
  std::vector<Sorted> order_;
  std::vector<Race> races_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_SUMMARIES_H_
