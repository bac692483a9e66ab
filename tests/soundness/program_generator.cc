#include "tests/soundness/program_generator.h"

#include <fmt/printf.h>

#include <cstddef>
#include <initializer_list>
#include <random>
#include <utility>
#include <vector>

namespace poolproof {
namespace {

constexpr size_t kMinOperations = 2;
constexpr size_t kMaxOperations = 4;

struct Operation {
  std::string code;
  int steps;  // Roughly how many times a search branches inside `code`.
};

struct Draft {
  std::vector<std::vector<Operation>> threads;
  std::string globals;
  std::string set_up;
  std::string cleanup;

  // Interleavings grow much faster with three threads, so those get fewer steps.
  bool IsSmall() const {
    int steps = 0;
    for (const auto& thread : threads) {
      if (thread.size() > kMaxOperations) return false;
      for (const Operation& operation : thread) steps += operation.steps;
    }
    return steps <= (threads.size() == 2 ? 9 : 6);
  }
};

// No expression draws twice: the order of evaluation would differ between compilers.
class Generator {
 public:
  explicit Generator(uint64_t seed) : random_(seed), careless_(Below(2) == 0) {}

  Draft Generate() {
    draft_.threads.resize(2 + Below(2));
    for (int attempt = 0; attempt < 8; ++attempt) {
      Draft before = draft_;
      AddPattern(attempt);
      if (!draft_.IsSmall()) draft_ = std::move(before);
    }
    for (auto& thread : draft_.threads) {
      while (thread.size() < kMinOperations) thread.push_back(StepFreeOperation());
    }
    return draft_;
  }

 private:
  size_t Below(size_t count) { return random_() % count; }
  size_t Value() { return 1 + Below(3); }
  bool Slips() { return careless_ && Below(3) != 0; }

  const char* OneOf(std::initializer_list<const char*> choices) {
    return choices.begin()[Below(choices.size())];
  }
  const char* LoadOrder() { return OneOf({"kRelaxed", "kAcquire", "kSeqCst"}); }
  const char* StoreOrder() { return OneOf({"kRelaxed", "kRelease", "kSeqCst"}); }
  const char* UpdateOrder() {
    return OneOf({"kRelaxed", "kAcquire", "kRelease", "kAcqRel", "kSeqCst"});
  }
  const char* PublishOrder() { return Slips() ? "kRelaxed" : OneOf({"kRelease", "kSeqCst"}); }
  const char* ReceiveOrder() { return Slips() ? "kRelaxed" : OneOf({"kAcquire", "kSeqCst"}); }

  void Add(size_t thread, Operation operation) {
    draft_.threads[thread].push_back(std::move(operation));
  }

  // A signal is added before its wait, so threads never wait for each other in a cycle.
  void AddPattern(int id) {
    const size_t count = draft_.threads.size();
    const size_t from = Below(count);
    const size_t to = (from + 1 + Below(count - 1)) % count;
    switch (Below(16)) {
      case 0:
        return AddSignal(from, to, id);
      case 1:
        return AddPublication(from, to, id);
      case 2:
        return AddHeapHandOff(from, to, id);
      case 3:
        AddStoreThenLoad(from, "x", "y");
        return AddStoreThenLoad(to, "y", "x");
      case 4:
        return AddRarelyReadLocal(from, to);
      case 9:
        return AddSpin(from, to, id);
      case 10:
        return AddClockReadings(from, to, id);
      case 11:
        Add(from, BackOff());
        return Add(to, Below(2) == 0 ? BackOff() : CriticalSection());
      case 12:
        return AddSemaphore(from, to, id);
      case 13:
        Add(from, SharedSection());
        return Add(to, SharedSection());
      case 14:
        return AddFuture(from, to, id);
      case 15:
        return AddSharedOwners(from, to, id);
      case 5:
      case 6:
        Add(from, SometimesConditional(CriticalSection()));
        return Add(to, SometimesConditional(CriticalSection()));
      default:
        Add(from, SometimesConditional(AtomicOperation()));
        return Add(to, SometimesConditional(AtomicOperation()));
    }
  }

  void AddSignal(size_t from, size_t to, int id) {
    draft_.globals += fmt::sprintf("bool ready%d;\n", id);
    const char* notify = OneOf({"notify_one", "notify_all"});
    Add(from,
        {Below(2) == 0
             ? fmt::sprintf("{ Lock lock(mutex); ready%d = true; changed->%s(); }", id, notify)
             : fmt::sprintf("{ Lock lock(mutex); ready%d = true; } changed->%s();", id, notify),
         2});
    AddWait(to, id);
    if (draft_.threads.size() == 3 && Below(3) == 0) AddWait(3 - from - to, id);
  }

  void AddWait(size_t thread, int id) {
    const char* wait = OneOf({
        "for (int i = 0; i < 2 && !ready%d; ++i) changed->wait(lock);",
        "while (!ready%d) changed->wait(lock);",
        "while (!ready%d) changed->wait_for(lock, 1s);",
        "if (!ready%d) changed->wait(lock);",
        "if (!ready%d) log.See(changed->wait_for(lock, 1s) == std::cv_status::timeout);",
    });
    Add(thread,
        {fmt::sprintf("{ Lock lock(mutex); %s log.See(ready%d); }", fmt::sprintf(wait, id), id),
         2});
  }

  void AddPublication(size_t from, size_t to, int id) {
    draft_.globals += fmt::sprintf("int data%d;\nstd::atomic<int> flag%d;\n", id, id);
    const char* publish = OneOf({
        "data%1$d = 1; flag%1$d.store(1, %2$s);",
        "data%1$d = 1; flag%1$d.fetch_add(1, %2$s);",
        "data%1$d = 1; std::atomic_thread_fence(%2$s); flag%1$d.store(1, kRelaxed);",
    });
    Add(from, {fmt::sprintf(publish, id, PublishOrder()), 1});
    if (Below(3) == 0) {  // An update by any thread continues the release sequence.
      Add(Below(draft_.threads.size()), {fmt::sprintf("flag%d.fetch_add(2, kRelaxed);", id), 1});
    }
    const char* receive = OneOf({
        "if (log.See(flag%1$d.load(%2$s)) & 1) log.See(data%1$d);",
        "if (log.See(flag%1$d.fetch_or(4, %2$s)) & 1) data%1$d = 2;",
        ("if (log.See(flag%1$d.load(kRelaxed)) & 1) { std::atomic_thread_fence(%2$s); "
         "log.See(data%1$d); }"),
    });
    Add(to, {fmt::sprintf(receive, id, ReceiveOrder()), 1});
  }

  void AddHeapHandOff(size_t from, size_t to, int id) {
    draft_.globals += fmt::sprintf("std::atomic<int*> slot%d;\n", id);
    draft_.cleanup += fmt::sprintf("  delete slot%d.exchange(nullptr);\n", id);
    const size_t value = Value();
    Add(from, {fmt::sprintf("slot%d.store(new int(%d), %s);", id, value, PublishOrder()), 1});
    Add(to, {fmt::sprintf("if (int* p = slot%d.exchange(nullptr, %s)) { log.See(*p); delete p; }",
                          id, ReceiveOrder()),
             1});
  }

  // A slip here waits for a value that never comes.
  void AddSpin(size_t from, size_t to, int id) {
    draft_.globals += fmt::sprintf("int data%d;\nstd::atomic<int> flag%d;\n", id, id);
    Add(from, {fmt::sprintf("data%1$d = 1; flag%1$d.store(1, %2$s);", id, PublishOrder()), 1});
    const char* order = ReceiveOrder();
    const int awaited = Slips() && Below(3) == 0 ? 2 : 1;
    const char* pause = OneOf({"{}", "std::this_thread::yield();", "{ Lock lock(mutex); }"});
    Add(to, {fmt::sprintf("while (flag%1$d.load(%2$s) != %3$d) %4$s log.See(data%1$d);", id, order,
                          awaited, pause),
             2});
  }

  void AddClockReadings(size_t from, size_t to, int id) {
    draft_.globals += fmt::sprintf("std::atomic<bool> done%d;\n", id);
    const char* pause = OneOf({"", "std::this_thread::sleep_for(20ms);"});
    Add(from, {fmt::sprintf("%s done%d = true;", pause, id), 1});
    const char* timing = OneOf({
        "{ auto start = Clock::now(); log.See(done%d); log.See(Clock::now() - start > 10ms); }",
        ("{ auto end = Clock::now() + 10ms; while (!done%1$d && Clock::now() < end) {} "
         "log.See(done%1$d); }"),
        ("{ auto start = Clock::now(); std::this_thread::sleep_for(5ms); log.See(done%d); "
         "log.See(Clock::now() - start >= 5ms); }"),
    });
    Add(to, {fmt::sprintf(timing, id), 3});
  }

  void AddSemaphore(size_t from, size_t to, int id) {
    draft_.globals += fmt::sprintf("int data%d;\n", id);
    const std::string permits = Own("std::counting_semaphore<>", "permits", id, "(0)");
    const char* give = Slips() ? "%2$s.release(); data%1$d = 1;" : "data%1$d = 1; %2$s.release();";
    Add(from, {fmt::sprintf(give, id, permits), 1});
    const char* take = OneOf({
        "%2$s.acquire(); log.See(data%1$d);",
        "if (log.See(%2$s.try_acquire())) log.See(data%1$d);",
        "if (log.See(%2$s.try_acquire_for(1s))) log.See(data%1$d);",
    });
    Add(to, {fmt::sprintf(take, id, permits), 1});
  }

  void AddFuture(size_t from, size_t to, int id) {
    draft_.globals += fmt::sprintf("int data%d;\n", id);
    const std::string promise = Own("std::promise<int>", "promise", id, "");
    const std::string future =
        Own("std::future<int>", "future", id, " = " + promise + ".get_future()");
    const char* set =
        Slips() ? "%2$s.set_value(2); data%1$d = 1;" : "data%1$d = 1; %2$s.set_value(2);";
    Add(from, {fmt::sprintf(set, id, promise), 1});
    const char* get = OneOf({
        "log.See(%2$s.get()); log.See(data%1$d);",
        "if (log.See(%2$s.wait_for(0s) == std::future_status::ready)) log.See(data%1$d);",
        "if (log.See(%2$s.wait_for(1s) == std::future_status::ready)) log.See(data%1$d);",
    });
    Add(to, {fmt::sprintf(get, id, future), 2});
  }

  void AddSharedOwners(size_t from, size_t to, int id) {
    const std::string owner =
        Own("std::shared_ptr<int>", "owner", id, " = std::make_shared<int>(1)");
    const bool is_weak = Below(2) == 0;
    const std::string other =
        Own(is_weak ? "std::weak_ptr<int>" : "std::shared_ptr<int>", "other", id, " = " + owner);
    Add(from, {fmt::sprintf(Slips() ? "*%1$s = 2; %1$s.reset();" : "%1$s.reset();", owner), 1});
    const char* use = is_weak ? OneOf({"if (auto held = %1$s.lock()) log.See(*held);",
                                       "log.See(%1$s.expired()); %1$s.reset();"})
                              : OneOf({"log.See(*%1$s); %1$s.reset();",
                                       "if (log.See(%1$s.use_count()) == 1) log.See(*%1$s);"});
    Add(to, {fmt::sprintf(use, other), 2});
  }

  // Objects with constructors belong to Run, so that the programs not being run construct none.
  std::string Own(const char* type, const char* name, int id, const std::string& initialiser) {
    draft_.globals += fmt::sprintf("%s* %s%d;\n", type, name, id);
    draft_.set_up += fmt::sprintf("  %1$s own_%2$s%3$d%4$s;\n  %2$s%3$d = &own_%2$s%3$d;\n", type,
                                  name, id, initialiser);
    return fmt::sprintf("(*%s%d)", name, id);
  }

  void AddStoreThenLoad(size_t thread, const char* stored, const char* loaded) {
    const char* fence = OneOf({"", "", " std::atomic_thread_fence(kSeqCst);"});
    Add(thread, {fmt::sprintf("%s.store(1, %s);%s", stored, StoreOrder(), fence), 1});
    Add(thread, {fmt::sprintf("log.See(%s.load(%s));", loaded, LoadOrder()), 1});
  }

  void AddRarelyReadLocal(size_t writer, size_t reader) {
    Add(writer, {fmt::sprintf("x.store(2, %s);", StoreOrder()), 1});
    Add(writer, {fmt::sprintf("y.store(2, %s);", StoreOrder()), 1});
    Add(reader, {fmt::sprintf("Put(kept, x.load(%s));", LoadOrder()), 1});
    Add(reader, {fmt::sprintf("if (y.load(%s) == 2) log.See(Get(kept));", LoadOrder()), 1});
  }

  std::string PlainAccess() {
    const char* variable = OneOf({"a", "a", "b"});
    if (Below(3) == 0) return fmt::sprintf("log.See(%s);", variable);
    if (Below(2) == 0) return fmt::sprintf("log.See(%s++);", variable);
    return fmt::sprintf("%s = %d;", variable, Value());
  }

  Operation CriticalSection() {
    const char* section = OneOf({
        "{ Lock lock(mutex); %s }",
        "{ Lock lock(mutex); %s }",
        "if (log.See(mutex.try_lock())) { %s mutex.unlock(); }",
    });
    std::string code = fmt::sprintf(section, PlainAccess());
    // An access just outside the section races under only one order of the sections.
    if (Slips()) {
      const std::string stray = PlainAccess();
      code = Below(2) == 0 ? stray + " " + code : code + " " + stray;
    }
    return {code, 2};
  }

  // Only the first is one lock: the others leave a trace of their tries.
  Operation BackOff() {
    const char* on_failure = OneOf({"std::this_thread::yield();", "std::this_thread::yield();",
                                    "log.See(7);", "y.fetch_add(1, kRelaxed);"});
    return {fmt::sprintf("[&] { for (int i = 0; i < 2; ++i) { if (mutex.try_lock()) return; %s } "
                         "mutex.lock(); }(); %s mutex.unlock();",
                         on_failure, PlainAccess()),
            3};
  }

  Operation SharedSection() {
    const char* section = Slips() ? "{ std::shared_lock lock(table); log.See(c++); }"
                                  : OneOf({
                                        "{ std::shared_lock lock(table); log.See(c); }",
                                        "{ std::unique_lock lock(table); log.See(c++); }",
                                        "if (log.See(table.try_lock())) { ++c; table.unlock(); }",
                                        ("if (log.See(table.try_lock_shared())) { log.See(c); "
                                         "table.unlock_shared(); }"),
                                    });
    return {section, 2};
  }

  Operation AtomicOperation() {
    const char* variable = OneOf({"x", "x", "y"});
    const size_t value = Value();
    switch (Below(4)) {
      case 0:
        return {fmt::sprintf("log.See(%s.load(%s));", variable, LoadOrder()), 1};
      case 1:
        return {fmt::sprintf("%s.store(%d, %s);", variable, value, StoreOrder()), 1};
      case 2: {
        const char* update = OneOf({"fetch_add", "exchange"});
        return {fmt::sprintf("log.See(%s.%s(%d, %s));", variable, update, value, UpdateOrder()), 1};
      }
      default: {
        const char* strength = OneOf({"strong", "weak"});
        const size_t expected = Below(2);
        return {fmt::sprintf("{ int old = %d; log.See(%s.compare_exchange_%s(old, %d, %s)); "
                             "log.See(old); }",
                             expected, variable, strength, value, UpdateOrder()),
                1};
      }
    }
  }

  Operation StepFreeOperation() {
    if (Slips()) return SometimesConditional({PlainAccess(), 0});
    return {OneOf({"Put(kept, log.last);", "if (log.last == 1) log.See(Get(kept));"}), 0};
  }

  Operation SometimesConditional(Operation operation) {
    if (Below(4) == 0) {
      operation.code =
          fmt::sprintf("if (log.last %s 0) { %s }", OneOf({"==", "!="}), operation.code);
    }
    return operation;
  }

  std::mt19937_64 random_;
  bool careless_;  // Whether the program may leave out synchronisation that it needs.
  Draft draft_;
};

}  // namespace

std::string ProgramPrelude() {
  return R"(#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
#include <memory>
#include <mutex>
#include <semaphore>
#include <shared_mutex>
#include <thread>

#include "checker/model.h"

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Lock = std::unique_lock<std::mutex>;
#ifdef NO_EARLY_STORES
const volatile auto kRelaxed = std::memory_order_relaxed;
#else
constexpr auto kRelaxed = std::memory_order_relaxed;
#endif
constexpr auto kAcquire = std::memory_order_acquire;
constexpr auto kRelease = std::memory_order_release;
constexpr auto kAcqRel = std::memory_order_acq_rel;
constexpr auto kSeqCst = std::memory_order_seq_cst;

// The values that one thread observed, a character each.
struct Log {
  int See(int value) {
    text[size++] = static_cast<char>(value < 10 ? '0' + value : 'A' + value - 10);
    return last = value;
  }
  char text[16] = {};
  int size = 0;
  int last = 0;
};

// Calls that keep a local in memory.
[[gnu::noinline]] inline void Put(volatile int& local, int value) { local = value; }
[[gnu::noinline]] inline int Get(const volatile int& local) { return local; }

template <int kCount>
void ReachOutcome(const Log (&logs)[kCount]) {
  char outcome[kCount * (sizeof(Log::text) + 1)] = {};
  int size = 0;
  for (const Log& log : logs) {
    if (&log != logs) outcome[size++] = '|';
    for (int i = 0; i < log.size; ++i) outcome[size++] = log.text[i];
  }
  poolproof::Reach(outcome);
}
)";
}

std::string GenerateProgram(uint64_t seed) {
  const Draft draft = Generator(seed).Generate();
  const size_t count = draft.threads.size();
  std::string source = fmt::sprintf(
      "namespace program_%d {\n"
      "std::mutex mutex;\nstd::shared_mutex table;\nstd::condition_variable* changed;\n"
      "std::atomic<int> x, y;\nint a, b, c;\n%s",
      seed, draft.globals);
  for (size_t i = 0; i < count; ++i) {
    source += fmt::sprintf(
        "void Thread%d([[maybe_unused]] Log& log) {\n  [[maybe_unused]] int kept = 0;\n", i);
    for (const Operation& operation : draft.threads[i]) source += "  " + operation.code + "\n";
    source += "}\n";
  }
  // The condition variable is local so that the programs not being run have nothing to construct.
  source += fmt::sprintf(
      "void Run() {\n  std::condition_variable condition;\n  changed = &condition;\n"
      "%s  Log logs[%d];\n",
      draft.set_up, count + 1);
  for (size_t i = 1; i < count; ++i) {
    source += fmt::sprintf("  std::thread thread%1$d([&logs] { Thread%1$d(logs[%1$d]); });\n", i);
  }
  source += "  Thread0(logs[0]);\n";
  for (size_t i = 1; i < count; ++i) source += fmt::sprintf("  thread%d.join();\n", i);
  return source + draft.cleanup +
         fmt::sprintf(
             "  for (int value : {a, b, c, x.load(), y.load()}) logs[%d].See(value);\n"
             "  ReachOutcome(logs);\n}\n}  // namespace program_%d\n",
             count, seed);
}

}  // namespace poolproof
