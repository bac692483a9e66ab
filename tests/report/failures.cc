// A scenario for each kind of report. golden/ has the text of each.

#include <unistd.h>

#include <array>
#include <atomic>
#include <cassert>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <future>
#include <latch>
#include <memory>
#include <mutex>
#include <semaphore>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "checker/model.h"

namespace {

struct Account {
  std::mutex mutex;
  int balance = 10;
};

void Transfer(Account& from, Account& to) {
  const std::lock_guard first(from.mutex);
  const std::lock_guard second(to.mutex);
  --from.balance;
  ++to.balance;
}

void Deadlock() {
  std::array<Account, 2> accounts;
  std::thread other([&] { Transfer(accounts[1], accounts[0]); });
  Transfer(accounts[0], accounts[1]);
  other.join();
}

void Race() {
  struct Bank {
    std::vector<Account> accounts = std::vector<Account>(3);
  };
  const auto bank = std::make_shared<Bank>();
  std::thread other([&] {
    const std::lock_guard lock(bank->accounts[2].mutex);
    bank->accounts[2].balance = -1;
  });
  const int balance = bank->accounts[2].balance;
  other.join();
  assert(balance != 0);
}

void UseAfterFree() {
  auto account = std::make_unique<Account>();
  std::binary_semaphore freed(0);
  std::thread other([&, borrowed = account.get()] {
    freed.acquire();
    ++borrowed->balance;
  });
  account.reset();
  freed.release();
  other.join();
}

struct Node {
  Node* next;
};

void Leak() {
  std::atomic<Node*> head = nullptr;
  const auto push = [&] { head.store(new Node{head.load()}); };
  std::thread other(push);
  push();
  other.join();
  for (const Node* node = head; node != nullptr;) delete std::exchange(node, node->next);
}

void Livelock() {
  std::atomic<bool> ready = false;
  std::thread other([&] {
    while (!ready) std::this_thread::yield();
  });
  other.join();
}

enum class Phase { kIdle, kRunning };

struct Inbox {
  std::mutex mutex;
  std::condition_variable filled;
  std::deque<int> items;
  Phase phase = Phase::kIdle;

  void Put() {
    const std::lock_guard lock(mutex);
    phase = Phase::kRunning;
    items.push_back(1);
    filled.notify_one();
  }
};

void SpuriousWakeUp() {
  Inbox inbox;
  const std::jthread other([&] { inbox.Put(); });
  std::unique_lock lock(inbox.mutex);
  if (inbox.items.empty()) inbox.filled.wait(lock);
  poolproof::Check(!inbox.items.empty(), "take-needs-an-item: the inbox is empty");
}

void Timeout() {
  Inbox inbox;
  std::thread other([&] {
    std::unique_lock lock(inbox.mutex);
    inbox.filled.wait_for(lock, std::chrono::seconds(1), [&] { return !inbox.items.empty(); });
    inbox.phase = Phase::kIdle;
  });
  inbox.Put();
  other.join();
  poolproof::Check(inbox.phase == Phase::kIdle, "ends-idle: the worker left early");
}

void StaleRead() {
  std::atomic<double> data = 0;
  std::atomic<int> flag = 0;
  std::thread other([&] {
    data.store(0.5, std::memory_order_relaxed);
    flag.fetch_add(1, std::memory_order_relaxed);
  });
  int expected = 1;
  if (flag.compare_exchange_strong(expected, 2, std::memory_order_relaxed)) {
    assert(data.load(std::memory_order_relaxed) == 0.5);
  }
  other.join();
}

void LibraryCalls() {
  std::promise<int> promise;
  std::future<int> future = promise.get_future();
  std::once_flag once;
  std::latch started(1);
  const auto shared = std::make_shared<int>(7);
  std::thread other([&, shared] {
    started.wait();
    std::call_once(once, [&] { promise.set_value(*shared); });
  });
  started.count_down();
  const int value = future.get();
  other.join();
  assert(value == 8);
}

void ManyThreads() {
  std::atomic<int> a_counter_whose_name_is_long_enough_that_a_step_must_take_a_second_line = 0;
  auto& count = a_counter_whose_name_is_long_enough_that_a_step_must_take_a_second_line;
  for (int turn = 0; turn < 8; ++turn) std::thread([&] { ++count; }).join();
  assert(count == 0);
}

void Unsupported() { fork(); }

void Crash() {
  std::atomic<Account*> published = nullptr;
  Account account;
  const std::jthread other([&] { published = &account; });
  assert(published.load()->balance == 10);
}

void Printing() {
  const int choice = poolproof::Choose(3);
  std::printf("the program chose %d\n", choice);
  assert(choice != 2);
}

void Verified() {
  poolproof::Describe("1 thread", "nothing-goes-wrong");
  Inbox().Put();
}

// It has too many states to finish.
void Endless() {
  static std::atomic<unsigned long> path = 1;
  while (path < 1UL << 62) path = 2 * path + poolproof::Choose(2);
}

class Guard {
 public:
  explicit Guard(std::mutex& mutex) : mutex_(mutex) { mutex_.lock(); }
  Guard(const Guard&) = delete;
  ~Guard() { mutex_.unlock(); }

 private:
  std::mutex& mutex_;
};

struct Till {
  Guard Lock() { return Guard(mutex); }
  bool IsEmpty() const { return coins == 0; }

  void Withdraw() {
    const Guard guard = Lock();
    if (IsEmpty()) on_empty();
    if (!IsEmpty()) coins = 0;
    on_empty = [] { poolproof::Fail("never-empty: nothing is left"); };
  }

  std::mutex mutex;
  int coins = 1;
  void (*on_empty)() = nullptr;
};

// The report leaves out the guard's own lines, the second read of `coins`, and `on_empty`.
void OwnGuard() {
  Till till;
  std::thread([&] { till.Withdraw(); }).join();
  till.Withdraw();
}

void LostWakeUp() {
  Inbox inbox;
  std::thread([&] { inbox.filled.notify_one(); }).join();
  std::unique_lock lock(inbox.mutex);
  inbox.filled.wait(lock, [&] { return !inbox.items.empty(); });
}

void Static() {
  int visits = 0;
  const auto visit = [&] {
    static const Inbox kInbox;
    ++visits;
  };
  const std::jthread other(visit);
  visit();
}

void Misuse() { Account().mutex.unlock(); }

void Terminate() {
  std::thread([] { throw std::runtime_error("the task failed"); }).join();
}

void Long() {
  for (int turn = 0; turn < 4000; ++turn) std::thread([] {}).join();
  poolproof::Fail("at last");
}

void Markup() { poolproof::Fail("</script><img src=x> &amp; ]]> \"é\" \x1b[2J \xff"); }

}  // namespace

int main(int argc, char** argv) {
  const std::string_view scenario = argc > 1 ? argv[1] : "";
  if (scenario == "deadlock") Deadlock();
  if (scenario == "race") Race();
  if (scenario == "use_after_free") UseAfterFree();
  if (scenario == "leak") Leak();
  if (scenario == "livelock") Livelock();
  if (scenario == "spurious_wake_up") SpuriousWakeUp();
  if (scenario == "timeout") Timeout();
  if (scenario == "stale_read") StaleRead();
  if (scenario == "library_calls") LibraryCalls();
  if (scenario == "many_threads") ManyThreads();
  if (scenario == "unsupported") Unsupported();
  if (scenario == "crash") Crash();
  if (scenario == "printing") Printing();
  if (scenario == "verified") Verified();
  if (scenario == "endless") Endless();
  if (scenario == "own_guard") OwnGuard();
  if (scenario == "lost_wake_up") LostWakeUp();
  if (scenario == "static") Static();
  if (scenario == "misuse") Misuse();
  if (scenario == "terminate") Terminate();
  if (scenario == "long") Long();
  if (scenario == "markup") Markup();
}
