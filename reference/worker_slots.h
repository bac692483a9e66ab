// WorkerSlots: the count of workers, including those about to start, raised by compare-and-swap.
//
// Guarantees: within-bounds, since a thread is started only for a reserved slot; and half of
// clean-shutdown, since no reservation succeeds after Close().
//
// Invariants, proved in docs/proofs/growth.md:
//
//   slots-accounted   taken() is the number of slots granted and not yet released
//   slots-within-max  taken() never passes the largest limit

#ifndef POOLPROOF_REFERENCE_WORKER_SLOTS_H_
#define POOLPROOF_REFERENCE_WORKER_SLOTS_H_

#include <algorithm>
#include <atomic>

#include "reference/bounds.h"

namespace poolproof::internal {

class WorkerSlots {
 public:
  // Takes as many of `wanted` slots as keep the count within `limit`, and returns how many.
  Count Reserve(Count wanted, Count limit) {
    Count seen = word_.load();
    while (true) {
      const Count granted = std::min(wanted, std::min(limit, kClosed - 1) - seen);
      if (granted <= 0) return 0;
      if (word_.compare_exchange_strong(seen, seen + granted)) return granted;
    }
  }

  void Release(Count slots) { word_.fetch_sub(slots); }
  void Close() { word_.fetch_or(kClosed); }
  Count taken() const { return word_.load() & ~kClosed; }

 private:
  // Above every limit, so closed slots look full. Sharing the count's word makes "still open" part
  // of what the compare-and-swap checks.
  static constexpr Count kClosed = Count{1} << 62;

  std::atomic<Count> word_ = 0;
};

}  // namespace poolproof::internal

#endif  // POOLPROOF_REFERENCE_WORKER_SLOTS_H_
