#ifndef POOLPROOF_MODELS_PUBLISHED_DEFECT_H_
#define POOLPROOF_MODELS_PUBLISHED_DEFECT_H_

namespace poolproof::published {

// The defects of the hand-made pool. docs/published-designs.md describes each.
enum class Defect {
  kNone,
  kEqualWorkers,
  kWakesNobody,
  kDropsTakenJob,
  kAbandonsQueue,
  kProducersHang,
  kExecuteAfterShutdown,
  kGrowsAfterShutdown,
  kThrowKillsWorker,
  kPolicyUnderLock,
  kUncheckedCount,
  kShortTimeout,
  kNoRollBack,
};

}  // namespace poolproof::published

#endif  // POOLPROOF_MODELS_PUBLISHED_DEFECT_H_
