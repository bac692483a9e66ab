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

#include "checker/machine/fingerprint.h"
#include "checker/machine/pages.h"

namespace poolproof {

enum class Topic : uint64_t {
  kValueIsReadLater,  // Subject: the access, in its calling context, that last touched it.
  kLockIsPolled,
  kAtomicHasWeakOrder,
  kAtomicIsLoadedOrStored,
  kThreadReadsOldStores,
  kProgramHasFences,
};

// Two lessons may share a number. Learning one then teaches both, which is safe.
using Lesson = uint32_t;
inline constexpr int kLessonBits = 20;

constexpr Lesson LessonOn(Topic topic, uint64_t subject = 0) {
  return Scatter(subject + (static_cast<uint64_t>(topic) << 59), kLessonBits);
}

class Lessons {
 public:
  bool Knows(Lesson lesson) const {
    return (shared_->known[lesson / 64].load(std::memory_order_relaxed) >> lesson % 64 & 1) != 0;
  }

  void Learn(Lesson lesson) {
    if (Knows(lesson)) return;
    shared_->known[lesson / 64] |= uint64_t{1} << lesson % 64;
    ++shared_->count;
  }

  uint64_t count() const { return shared_->count.load(std::memory_order_relaxed); }

  // Knowing everything turns every guess off.
  void Reset(bool know_everything) {
    for (auto& word : shared_->known) {
      word.store(know_everything ? UINT64_MAX : 0, std::memory_order_relaxed);
    }
    shared_->count = 0;
  }

 private:
  struct Shared {
    std::atomic<uint64_t> known[(1 << kLessonBits) / 64];
    std::atomic<uint64_t> count;
  };

  Shared* const shared_ = ReserveShared<Shared>();
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_LESSONS_H_
