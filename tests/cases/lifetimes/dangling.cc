// expect: use-after-free in later-call
// expect: use-after-free in same-function
// expect: use-after-free in later-thread
// expect: use-after-free in later-round
// expect: use-after-free in inner-scope
// expect: use-after-free in as-integer
// expect: use-after-free in in-atomic
// expect: use-after-free in in-queue
// expect: use-after-free in through-function
// expect: use-after-free in copied-argument
// expect: use-after-free in after-exception
// expect: assertion in same-address
// expect: assertion in same-number
// expect: verified in only-compared
// expect: verified in recursion
// expect: verified in endless-rounds
// A pointer to a local that has ended stays dangling, whatever comes to be declared later.

#include <atomic>
#include <cassert>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <string_view>
#include <thread>

struct Large {
  long words[8];
};

int sink = 0;
const int* kept = nullptr;

[[gnu::noinline]] void Read(const int* value) { sink = *value; }
[[gnu::noinline]] void Keep(int value) { kept = &value; }
[[gnu::noinline]] void UseKeptBeside(int value) {
  Read(&value);
  Read(kept);
}
[[gnu::noinline]] void Visit(int value) {
  if (kept != nullptr) Read(kept);
  kept = &value;
}
[[gnu::noinline]] const long* FirstWord(Large copy) {
  const long* const word = copy.words;
  return word;
}
[[gnu::noinline]] void KeepAndThrow(int value) {
  kept = &value;
  throw value;
}
int Descend(int depth) {
  Read(&depth);
  return depth == 0 ? 0 : Descend(depth - 1) + depth;
}

void LaterCall() {
  Keep(1);
  UseKeptBeside(2);
}

void SameFunction() {
  Visit(1);
  Visit(2);
}

void LaterThread() {
  for (int id = 0; id < 2; ++id) std::thread(Visit, id).join();
}

void LaterRound() {
  const int* previous = nullptr;
  for (int round = 0; round < 2; ++round) {
    const int id = round;
    if (previous != nullptr) sink = *previous;
    previous = &id;
  }
}

void InnerScope() {
  const int* pointer = nullptr;
  {
    const int id = 1;
    pointer = &id;
  }
  sink = *pointer;
}

void AsInteger() {
  static uintptr_t tagged = 0;
  for (int round = 0; round < 2; ++round) {
    const int id = round;
    if (tagged != 0) Read(reinterpret_cast<int*>(tagged << 16 >> 16));
    tagged = reinterpret_cast<uintptr_t>(&id) | uintptr_t{1} << 60;
  }
}

void InAtomic() {
  std::atomic<const int*> latest = nullptr;
  for (int round = 0; round < 2; ++round) {
    const int id = round;
    if (const int* const old = latest.exchange(&id)) Read(old);
  }
}

void InQueue() {
  std::deque<std::function<void()>> tasks;
  for (int round = 0; round < 3; ++round) {
    const int id = round;
    tasks.emplace_back([&id] { sink = id; });
    if (round == 2) tasks.front()();
  }
}

void ThroughFunction() {
  const std::function<void(int)> keep = [](const int& id) { kept = &id; };
  keep(1);
  keep(2);
  const int* const old = kept;
  keep(3);
  Read(old);
}

void CopiedArgument() { sink = static_cast<int>(*FirstWord({})); }

void AfterException() {
  try {
    KeepAndThrow(1);
  } catch (int) {
    UseKeptBeside(2);
  }
}

void SameAddress() {
  for (int round = 0; round < 2; ++round) {
    const int job = round;
    assert(kept != &job);
    kept = &job;
  }
}

void SameNumber() {
  static uintptr_t last = 0;
  for (int round = 0; round < 2; ++round) {
    const int job = round;
    assert(last != reinterpret_cast<uintptr_t>(&job));
    last = reinterpret_cast<uintptr_t>(&job);
  }
}

void OnlyCompared() {
  for (int round = 0; round < 3; ++round) {
    const int id = round;
    const int* const old = kept;
    kept = &id;
    if (old != kept) Read(kept);
  }
}

void Recursion() { assert(Descend(1000) == 500500); }

void EndlessRounds() {
  std::atomic<bool> stop = false;
  std::atomic<const int*> latest = nullptr;
  const std::jthread worker([&] {
    while (!stop) {
      const int id = 1;
      latest = &id;
      Read(latest);
    }
  });
  stop = true;
}

int main(int, char** arguments) {
  const std::string_view scenario = arguments[1];
  if (scenario == "later-call") LaterCall();
  if (scenario == "same-function") SameFunction();
  if (scenario == "later-thread") LaterThread();
  if (scenario == "later-round") LaterRound();
  if (scenario == "inner-scope") InnerScope();
  if (scenario == "as-integer") AsInteger();
  if (scenario == "in-atomic") InAtomic();
  if (scenario == "in-queue") InQueue();
  if (scenario == "through-function") ThroughFunction();
  if (scenario == "copied-argument") CopiedArgument();
  if (scenario == "after-exception") AfterException();
  if (scenario == "same-address") SameAddress();
  if (scenario == "same-number") SameNumber();
  if (scenario == "only-compared") OnlyCompared();
  if (scenario == "recursion") Recursion();
  if (scenario == "endless-rounds") EndlessRounds();
}
