// What some execution showed the program to depend on, and so which other environments to search.

#ifndef POOLPROOF_CHECKER_MACHINE_DEPENDENCIES_H_
#define POOLPROOF_CHECKER_MACHINE_DEPENDENCIES_H_

#include <atomic>
#include <cstdint>

namespace poolproof {

// Every process of a team adds to the same one.
struct Dependencies {
  static void Add(std::atomic<uint64_t>& set, uint64_t members = 1) {
    if ((members & ~set.load(std::memory_order_relaxed)) != 0) set |= members;
  }

  // The sizes for which an address that is given out again could be noticed.
  uint64_t reusable_sizes() const { return remembered_sizes & sizes_allocated_again; }
  bool reusable_ids() const { return reads_thread_ids != 0 && starts_threads_again != 0; }

  std::atomic<uint64_t> counts_cores;
  std::atomic<uint64_t> reads_thread_ids;
  std::atomic<uint64_t> starts_threads_again;  // After one has gone.
  std::atomic<uint64_t> computes_with_ids;     // Or with addresses.
  // Sets of Environment::SizeBit.
  std::atomic<uint64_t> remembered_sizes;  // Compared once freed, or turned into a number.
  std::atomic<uint64_t> sizes_allocated_again;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_DEPENDENCIES_H_
