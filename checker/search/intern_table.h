#ifndef POOLPROOF_CHECKER_SEARCH_INTERN_TABLE_H_
#define POOLPROOF_CHECKER_SEARCH_INTERN_TABLE_H_

#include <sched.h>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>

#include "checker/machine/fingerprint.h"
#include "checker/machine/pages.h"

namespace poolproof {

// Works between processes, when it lies in shared memory.
class SpinLock {
 public:
  void lock() {
    while (held_.exchange(true, std::memory_order_acquire)) sched_yield();
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_;
};

// Hands out zeroed memory that the processes forked afterwards share, and frees it all at its end.
class SharedArena {
 public:
  SharedArena() = default;
  SharedArena(const SharedArena&) = delete;
  ~SharedArena() { munmap(start_, kSize); }

  template <typename T>
  T* New(size_t count = 1) {
    const size_t size = (count * sizeof(T) + alignof(T) + 7) & ~size_t{7};
    const auto address = reinterpret_cast<uintptr_t>(start_) + kHeader + used().fetch_add(size);
    return reinterpret_cast<T*>((address + alignof(T) - 1) & ~(alignof(T) - 1));
  }

  // Gives back the whole pages among those bytes.
  static void Discard(void* bytes, size_t size) {
    const uintptr_t first = (reinterpret_cast<uintptr_t>(bytes) + kPage - 1) & ~(kPage - 1);
    if (size >= 8 * kPage) madvise(reinterpret_cast<void*>(first), size - kPage, MADV_REMOVE);
  }

 private:
  static constexpr size_t kSize = size_t{1} << 42;
  static constexpr size_t kHeader = 64;
  static constexpr size_t kPage = 4096;

  std::atomic<size_t>& used() { return *reinterpret_cast<std::atomic<size_t>*>(start_); }

  char* const start_ = ReserveShared<char>(kSize);
};

// Maps fingerprints to numbers above 0, for several processes at once. It keeps 102 bits of each
// fingerprint, so among a billion the chance of any collision is below one in 10^12.
class InternTable {
 public:
  explicit InternTable(SharedArena& arena) : arena_(arena), shards_(arena.New<Shard>(kShards)) {}

  // Calls `make` for the number of a fingerprint that is new.
  template <typename Make>
  uint32_t Intern(Fingerprint key, Make make) {
    const auto low = static_cast<uint64_t>(key);
    const auto high = static_cast<uint32_t>(key >> 64);
    Shard& shard = shards_[static_cast<uint64_t>(key >> 96) % kShards];
    const std::lock_guard lock(shard.lock);
    if (shard.count >= shard.capacity / 4 * 3) Grow(shard);
    Entry& entry = Find({shard.entries, shard.capacity}, low, high);
    if (entry.value == 0) {
      entry = {low, high, make()};
      ++shard.count;
    }
    return entry.value;
  }

 private:
  static constexpr size_t kShards = 64;

  struct Entry {
    uint64_t low;
    uint32_t high;
    uint32_t value;
  };
  struct alignas(64) Shard {
    SpinLock lock;
    Entry* entries;
    size_t capacity;
    size_t count;
  };

  static Entry& Find(std::span<Entry> entries, uint64_t low, uint32_t high) {
    for (size_t index = low >> 24;; ++index) {
      Entry& entry = entries[index & (entries.size() - 1)];
      if (entry.value == 0 || (entry.low == low && entry.high == high)) return entry;
    }
  }

  void Grow(Shard& shard) {
    const size_t capacity = shard.capacity == 0 ? 16 : 2 * shard.capacity;
    const std::span<Entry> entries(arena_.New<Entry>(capacity), capacity);
    for (const Entry& entry : std::span(shard.entries, shard.capacity)) {
      if (entry.value != 0) Find(entries, entry.low, entry.high) = entry;
    }
    SharedArena::Discard(shard.entries, shard.capacity * sizeof(Entry));
    shard.entries = entries.data();
    shard.capacity = capacity;
  }

  SharedArena& arena_;
  Shard* const shards_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_INTERN_TABLE_H_
