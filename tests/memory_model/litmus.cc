#include "tests/memory_model/litmus.h"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <random>

namespace poolproof::testing {
namespace {

using Kind = Instruction::Kind;
using enum Order;

class Generator {
 public:
  explicit Generator(uint64_t seed) : random_(seed) {}

  Litmus Generate() {
    const int threads = Pick({2, 2, 2, 3, 3, 3, 3, 4});
    locations_ = threads == 2 ? 2 : Pick({2, 2, 3});
    seq_cst_percent_ = Pick({0, 20, 50, 70, 85});
    fence_percent_ = Pick({0, 0, 30, 70});
    for (int thread = 0; thread < threads; ++thread) {
      AddThread(thread, threads == 2   ? Pick({2, 3, 3, 4})
                        : threads == 3 ? Pick({1, 2, 2, 2, 3})
                                       : Pick({1, 2, 2}));
    }
    return litmus_;
  }

 private:
  int Below(size_t count) { return static_cast<int>(random_() % count); }
  bool Chance(int percent) { return Below(100) < percent; }
  template <typename T>
  T Pick(std::initializer_list<T> choices) {
    return choices.begin()[Below(choices.size())];
  }
  Order OrderFrom(std::initializer_list<Order> weak) {
    return Chance(seq_cst_percent_) ? kSequential : Pick(weak);
  }

  void AddThread(int thread, int accesses) {
    std::vector<int> unused_reads;
    std::vector<int> movable_stores;  // Their locations.
    bool has_read = false;
    // Going round the locations makes the cycles in which weak behaviour shows.
    for (int access = 0, location = thread; access < accesses;
         ++access, location += Pick({0, 1, 1, 1, 1, 1})) {
      if (access > 0 && Chance(fence_percent_)) {
        Instruction& fence = litmus_.emplace_back();
        fence.thread = thread;
        fence.kind = Kind::kFence;
        fence.order = OrderFrom({kAcquire, kRelease, kAcquireRelease, kSequential});
      }
      Instruction next = Access(thread, location % locations_);
      if (!unused_reads.empty() && Chance(25)) {
        (next.may_write() && Chance(50) ? next.operand_from : next.guard) = unused_reads.back();
        unused_reads.pop_back();
      }
      // The checker lets a thread have only one early store to an atomic at a time.
      if (has_read && next.may_write() && next.order == kRelaxed) {
        if (std::ranges::contains(movable_stores, next.location)) next.order = kRelease;
        movable_stores.push_back(next.location);
      }
      if (next.reads() && !next.discards) unused_reads.push_back(static_cast<int>(litmus_.size()));
      has_read |= next.reads();
      litmus_.push_back(next);
    }
  }

  Instruction Access(int thread, int location) {
    Instruction next;
    next.thread = thread;
    next.location = location;
    next.operand = 1 + Below(3);
    if (Chance(40)) {
      next.kind = Kind::kLoad;
      next.order = OrderFrom({kRelaxed, kRelaxed, kAcquire});
    } else if (Chance(65)) {
      next.kind = Kind::kStore;
      next.order = OrderFrom({kRelaxed, kRelaxed, kRelease});
    } else {
      next.kind = Pick({Kind::kExchange, Kind::kAdd, Kind::kAdd, Kind::kCompareExchange});
      next.order = OrderFrom({kRelaxed, kRelaxed, kRelaxed, kAcquire, kRelease, kAcquireRelease});
      next.failure_order = OrderFrom({kRelaxed, kRelaxed, kAcquire});
      next.operand = Below(3);
      next.expected = Below(3);
      next.discards = next.kind == Kind::kAdd && Chance(50);
    }
    return next;
  }

  std::mt19937_64 random_;
  int locations_ = 0;
  int seq_cst_percent_ = 0;
  int fence_percent_ = 0;
  Litmus litmus_;
};

const char* NameOf(Order order) {
  constexpr const char* kNames[] = {"RELAXED", "ACQUIRE", "RELEASE", "ACQ_REL", "SEQ_CST"};
  return kNames[static_cast<int>(order)];
}

std::string StatementOf(const Instruction& instruction, size_t index) {
  constexpr const char* kFormats[] = {
      "r{0} = __atomic_load_n(&x{1}, __ATOMIC_{3});",
      "__atomic_store_n(&x{1}, {2}, __ATOMIC_{3});",
      "r{0} = __atomic_exchange_n(&x{1}, {2}, __ATOMIC_{3});",
      "r{0} = __atomic_fetch_add(&x{1}, {2}, __ATOMIC_{3});",
      "r{0} = {4}, __atomic_compare_exchange_n(&x{1}, &r{0}, {2}, 0, __ATOMIC_{3}, __ATOMIC_{5});",
      "__atomic_thread_fence(__ATOMIC_{3});"};
  const std::string operand = instruction.operand_from
                                  ? fmt::format("r{}", *instruction.operand_from)
                                  : std::to_string(instruction.operand);
  const std::string statement = fmt::format(
      fmt::runtime(kFormats[static_cast<int>(instruction.kind)]), index, instruction.location,
      operand, NameOf(instruction.order), instruction.expected, NameOf(instruction.failure_order));
  return instruction.guard ? fmt::format("if (r{}) {}", *instruction.guard, statement) : statement;
}

}  // namespace

Litmus GenerateLitmus(uint64_t seed) { return Generator(seed).Generate(); }

std::string LitmusPrelude() {
  return R"(
#include <pthread.h>
#include "checker/model.h"
int x0, x1, x2;
char outcome[32];
using Body = void* (*)(void*);
[[gnu::noinline]] void Run(int reads, Body a, Body b, Body c = nullptr, Body d = nullptr) {
  const Body bodies[] = {a, b, c, d, nullptr};
  pthread_t threads[4];
  for (int i = 0; bodies[i]; ++i) pthread_create(&threads[i], nullptr, bodies[i], nullptr);
  for (int i = 0; bodies[i]; ++i) pthread_join(threads[i], nullptr);
  outcome[reads] = 'a' + x0, outcome[reads + 1] = 'a' + x1, outcome[reads + 2] = 'a' + x2;
  poolproof::Reach(outcome);
}
)";
}

std::string SourceOf(const Litmus& litmus, const std::string& name) {
  std::string source;
  std::string bodies;
  int reads = 0;
  for (int thread = 0; thread <= litmus.back().thread; ++thread) {
    source += fmt::format("void* {}_{}(void*) {{\n", name, thread);
    bodies += fmt::format(", {}_{}", name, thread);
    std::string results;
    for (size_t index = 0; index < litmus.size(); ++index) {
      if (litmus[index].thread != thread) continue;
      if (litmus[index].reads()) source += fmt::format("  int r{} = 0;", index);
      if (litmus[index].reads() && !litmus[index].discards) {
        results += fmt::format("  outcome[{}] = 'a' + r{};\n", reads++, index);
      }
      source += fmt::format("  {}\n", StatementOf(litmus[index], index));
    }
    source += results + "  return nullptr;\n}\n";
  }
  return source + fmt::format("void {}() {{ Run({}{}); }}\n", name, reads, bodies);
}

}  // namespace poolproof::testing
