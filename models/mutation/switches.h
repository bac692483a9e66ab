// What the mutated reference calls. Every mutant is compiled into the one program, and a number
// turns one of them on, so a run needs one compilation and no mutant can fail to compile unseen.

#ifndef POOLPROOF_MODELS_MUTATION_SWITCHES_H_
#define POOLPROOF_MODELS_MUTATION_SWITCHES_H_

#include <atomic>
#include <mutex>
#include <utility>

namespace poolproof::mutation {

inline int active = 0;  // Set before any thread starts. Mutants count from 1.

inline bool On(int mutant) { return mutant == active; }

inline std::memory_order Order(int mutant) {
  return On(mutant) ? std::memory_order_relaxed : std::memory_order_seq_cst;
}

template <typename T>
bool LoadThenStore(std::atomic<T>& word, T& expected, T desired) {
  const T seen = word.load();
  if (std::exchange(expected, seen) != seen) return false;
  word.store(desired);
  return true;
}

// A lock is removed by having the thread take, in its place, a mutex that no other thread knows.
inline thread_local bool skips_next_lock = false;
inline thread_local std::mutex private_mutex;

inline void SkipNextLock(int mutant) {
  if (On(mutant)) skips_next_lock = true;
}

inline std::mutex& UnlessSkipped(std::mutex& mutex) {
  return std::exchange(skips_next_lock, false) ? private_mutex : mutex;
}

}  // namespace poolproof::mutation

#endif  // POOLPROOF_MODELS_MUTATION_SWITCHES_H_
