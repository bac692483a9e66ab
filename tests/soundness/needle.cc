// Three threads take three turns each, in any of 1,680 orders. What the scenario names happens in
// only one of them, so whichever job of the search comes upon it must not lose it.

#include <atomic>
#include <cassert>
#include <mutex>
#include <string_view>
#include <thread>

#include "checker/model.h"

namespace {

constexpr long kNeedle = 213'312'123;

std::mutex mutex;
long order = 0;
int plain = 0;
int rarely_read = 0;
std::atomic<bool> never_set;

void TakeTurns(int digit) {
  for (int turn = 0; turn < 3; ++turn) {
    const std::lock_guard lock(mutex);
    order = order * 10 + digit;
  }
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const std::string_view scenario = argv[1];
  {
    const std::jthread first(TakeTurns, 1);
    const std::jthread second(TakeTurns, 2);
    rarely_read = poolproof::Choose(2);
    TakeTurns(3);
  }
  if (order != kNeedle) return 0;
  poolproof::Reach("the needle");
  if (scenario == "assertion") assert(rarely_read == 0);
  while (scenario == "livelock" && !never_set) std::this_thread::yield();
  if (scenario == "data-race") {
    const std::jthread writer([] { ++plain; });
    ++plain;
  }
}
