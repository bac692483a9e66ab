// Small programs of atomic operations, made from a seed.

#ifndef POOLPROOF_TESTS_MEMORY_MODEL_LITMUS_H_
#define POOLPROOF_TESTS_MEMORY_MODEL_LITMUS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace poolproof::testing {

enum class Order { kRelaxed, kAcquire, kRelease, kAcquireRelease, kSequential };

struct Instruction {
  enum class Kind { kLoad, kStore, kExchange, kAdd, kCompareExchange, kFence };

  bool reads() const { return kind != Kind::kStore && kind != Kind::kFence; }
  bool may_write() const { return kind != Kind::kLoad && kind != Kind::kFence; }

  int thread = 0;
  Kind kind = Kind::kLoad;
  Order order = Order::kRelaxed;
  Order failure_order = Order::kRelaxed;
  int location = 0;
  int operand = 0;
  int expected = 0;
  bool discards = false;  // What it reads is unused, and no part of the outcome.
  // These are the indices of earlier instructions of the thread. One that is skipped reads 0.
  std::optional<int> operand_from;  // What it read is the operand.
  std::optional<int> guard;         // This is skipped if it read 0.
};

inline constexpr int kLocations = 3;  // Each starts as 0.

// The instructions of each thread in turn.
using Litmus = std::vector<Instruction>;

// A letter, from 'a' for 0, for what each instruction read and then for each location's last value.
using Outcome = std::string;

Litmus GenerateLitmus(uint64_t seed);

// What the functions from SourceOf need before them.
std::string LitmusPrelude();

// Defines the function `name`, which runs the threads and passes the Outcome to poolproof::Reach.
std::string SourceOf(const Litmus& litmus, const std::string& name);

}  // namespace poolproof::testing

#endif  // POOLPROOF_TESTS_MEMORY_MODEL_LITMUS_H_
