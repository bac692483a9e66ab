// What the search has learned about the program.
//
// Every reduction starts from a hopeful guess, such as "nothing reads this value again" or "nobody
// polls this lock". The machine notices when an execution contradicts a guess, and records a
// lesson. A search counts only if it ran to its end without learning one.

#ifndef POOLPROOF_CHECKER_MACHINE_LESSONS_H_
#define POOLPROOF_CHECKER_MACHINE_LESSONS_H_

#include <atomic>
#include <cstdint>
#include <cstring>

#include "checker/abi/rules.h"
#include "checker/machine/fingerprint.h"
#include "checker/machine/pages.h"

namespace poolproof {

enum class Topic : uint64_t {
  kValueIsReadLater,  // Subject: the access, in its calling context, that last touched it.
  kLockIsPolled,
  kAtomicHasWeakOrder,
  kAtomicIsLoadedOrStored,
  kThreadReadsOldStores,
  kProgramUses,
  kAtomicIsUsedStale,
  kStoreMayBeEarly,
  kTimesAreCompared,
  kEnd,
};

// The one that makes the guess.
constexpr Reduction ReductionOf(Topic topic) {
  switch (topic) {
    case Topic::kValueIsReadLater:
      return Reduction::kDeadValues;
    case Topic::kLockIsPolled:
      return Reduction::kMergedSteps;
    case Topic::kThreadReadsOldStores:
      return Reduction::kUnreadStores;
    case Topic::kAtomicIsUsedStale:
      return Reduction::kFreshReads;
    case Topic::kStoreMayBeEarly:
      return Reduction::kStoresInOrder;
    case Topic::kTimesAreCompared:
      return Reduction::kUnorderedTimes;
    default:
      return Reduction::kNewestStores;
  }
}

// Two lessons on one topic may share a number. Learning one then teaches both, which is safe.
using Lesson = uint32_t;
inline constexpr int kTopicBits = 4;
inline constexpr int kSubjectBits = 18;
inline constexpr int kLessonBits = kTopicBits + kSubjectBits;

constexpr Lesson LessonOn(Topic topic, uint64_t subject = 0) {
  return static_cast<Lesson>(topic) << kSubjectBits | Scatter(subject, kSubjectBits);
}

class Lessons {
 public:
  Lessons() { Fill(*certain_, Rules().ForReplay()); }

  bool Knows(Lesson lesson) const {
    return (table_->known[lesson / 64].load(std::memory_order_relaxed) >> lesson % 64 & 1) != 0;
  }

  void Learn(Lesson lesson) {
    if (Knows(lesson)) return;
    table_->known[lesson / 64] |= uint64_t{1} << lesson % 64;
    ++table_->count;
  }

  uint64_t count() const { return table_->count.load(std::memory_order_relaxed); }

  // Knowing every lesson on a topic turns its guess off.
  void Reset(const Rules& rules) { Fill(*learned_, rules); }

  // A replay guesses nothing, and leaves what the search has learned as it is.
  void Follow(const Rules& rules) { table_ = rules == rules.ForReplay() ? certain_ : learned_; }

 private:
  struct Table {
    std::atomic<uint64_t> known[(1 << kLessonBits) / 64];
    std::atomic<uint64_t> count;
  };

  static void Fill(Table& table, const Rules& rules) {
    constexpr size_t kBytes = (1 << kSubjectBits) / 8;
    for (uint32_t topic = 0; topic < static_cast<uint32_t>(Topic::kEnd); ++topic) {
      std::memset(reinterpret_cast<char*>(table.known) + topic * kBytes,
                  rules.Has(ReductionOf(static_cast<Topic>(topic))) ? 0 : 0xFF, kBytes);
    }
    table.count = 0;
  }

  Table* const learned_ = ReserveShared<Table>();
  Table* const certain_ = Reserve<Table>(1);
  Table* table_ = learned_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_LESSONS_H_
