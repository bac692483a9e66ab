// expect: unset-value in branch
// expect: unset-value in switch
// expect: unset-value in choice
// expect: unset-value in index
// expect: unset-value in pointer
// expect: unset-value in call
// expect: unset-value in divisor
// expect: unset-value in size
// expect: unset-value in length
// expect: unset-value in real
// expect: unset-value in bit_field
// expect: unset-value in printed
// expect: unset-value in stored
// expect: unset-value in added
// expect: unset-value in local
// expect: unset-value in local_in_loop
// expect: unset-value in local_members
// expect: unset-value in local_array
// expect: unset-value in in_registers
// expect: unset-value in through_pointer
// expect: unset-value in copied
// expect: unset-value in reallocated
// expect: unset-value in thrown
// expect: unset-value in other_thread
// expect: unset-value in mutex
// expect: unset-value in condition
// expect: unset-value in handle
// Each way in which an execution can depend on a value that nothing has set.

#include <pthread.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string_view>
#include <thread>
#include <vector>

#ifdef SET
#define OR_UNSET(...) = __VA_ARGS__
#else
#define OR_UNSET(...)
#endif

int sink;

struct Settings {
  Settings() {}
  int number OR_UNSET(1);
  double ratio OR_UNSET(0.5);
  int* pointer OR_UNSET(&sink);
  int (*function)(int) OR_UNSET(std::abs);
  unsigned ready : 1 = 1;
  unsigned urgent : 1 OR_UNSET(0);
};

struct Pair {
  Pair() {}
  int first = 1;
  int second OR_UNSET(2);
};

[[gnu::noinline]] int Same(int value) { return value; }
[[gnu::noinline]] Pair MakePair() { return {}; }
[[gnu::noinline]] int SecondOf(Pair pair) { return pair.second; }

void Branch() {
  if (std::make_unique<Settings>()->number > 0) ++sink;
}

void Switch() {
  switch (std::make_unique<Settings>()->number) {
    case 1:
      ++sink;
      break;
    case 2:
      --sink;
      break;
  }
}

void Choice() { sink = std::make_unique<Settings>()->number > 0 ? 3 : 4; }

void Index() {
  static int table[4];
  ++table[std::make_unique<Settings>()->number & 3];
}

void Pointer() { *std::make_unique<Settings>()->pointer = 1; }

void Call() { std::make_unique<Settings>()->function(1); }

void Divisor() { sink = 6 / (std::make_unique<Settings>()->number + 1); }

void Size() { std::free(std::malloc(std::make_unique<Settings>()->number)); }

void Length() {
  static char buffer[4];
  std::memset(buffer, 0, std::make_unique<Settings>()->number);
}

void Real() {
  if (std::make_unique<Settings>()->ratio * 2 > 0.1) ++sink;
}

void BitField() {
  const auto settings = std::make_unique<Settings>();
  settings->ready = 0;
  if (settings->urgent) ++sink;
}

void Printed() { std::printf("%d\n", std::make_unique<Settings>()->number); }

void Stored() {
  static std::atomic<bool> flag;
  flag = std::make_unique<Settings>()->number > 0;
}

void Added() {
  static std::atomic<int> count;
  count += std::make_unique<Settings>()->number;
}

void Local() {
  int limit OR_UNSET(0);
  if (sink > 0) limit = sink;
  if (Same(limit) > 0) ++sink;
}

void LocalInLoop() {
  for (int round = 0; round < 2; ++round) {
    int limit OR_UNSET(0);
    if (round == 0) limit = 1;
    if (limit > 0) ++sink;
  }
}

void LocalMembers() {
  struct Ring {
    int head OR_UNSET(0);
    int tail OR_UNSET(0);
  } ring;
  if (ring.head == ring.tail) ++sink;
}

void LocalArray() {
  int counts[40] OR_UNSET({});
  counts[0] = 1;
  if (counts[sink + 1] > 0) ++sink;
}

void InRegisters() {
  if (SecondOf(MakePair()) > 0) ++sink;
}

void ThroughPointer() {
  static int (*volatile same)(int) = Same;
  if (same(Pair().second) > 0) ++sink;
}

void Copied() {
  std::vector<Pair> pairs(1);
  pairs.resize(3, pairs[0]);
  if (pairs[2].second > 0) ++sink;
}

void Reallocated() {
  auto* block = static_cast<Pair*>(std::calloc(1, sizeof(Pair)));
  *block = Pair();
  block = static_cast<Pair*>(std::realloc(static_cast<void*>(block), 2 * sizeof(Pair)));
  if (block->second > 0) ++sink;
  std::free(block);
}

void Thrown() {
  try {
    throw Pair();
  } catch (const Pair& pair) {
    if (pair.second > 0) ++sink;
  }
}

void OtherThread() {
  std::thread(
      [](Pair pair) {
        if (pair.second > 0) ++sink;
      },
      Pair())
      .join();
}

void Mutex() {
  pthread_mutex_t mutex OR_UNSET(PTHREAD_MUTEX_INITIALIZER);
  pthread_mutex_lock(&mutex);
  pthread_mutex_unlock(&mutex);
}

void Condition() {
  pthread_cond_t condition OR_UNSET(PTHREAD_COND_INITIALIZER);
  pthread_cond_signal(&condition);
}

void Handle() {
  struct Worker {
    pthread_t thread OR_UNSET(pthread_self());
  } worker;
  if (!pthread_equal(worker.thread, pthread_self())) pthread_join(worker.thread, nullptr);
}

int main(int, char** arguments) {
  const std::string_view scenario = arguments[1];
  if (scenario == "branch") Branch();
  if (scenario == "switch") Switch();
  if (scenario == "choice") Choice();
  if (scenario == "index") Index();
  if (scenario == "pointer") Pointer();
  if (scenario == "call") Call();
  if (scenario == "divisor") Divisor();
  if (scenario == "size") Size();
  if (scenario == "length") Length();
  if (scenario == "real") Real();
  if (scenario == "bit_field") BitField();
  if (scenario == "printed") Printed();
  if (scenario == "stored") Stored();
  if (scenario == "added") Added();
  if (scenario == "local") Local();
  if (scenario == "local_in_loop") LocalInLoop();
  if (scenario == "local_members") LocalMembers();
  if (scenario == "local_array") LocalArray();
  if (scenario == "in_registers") InRegisters();
  if (scenario == "through_pointer") ThroughPointer();
  if (scenario == "copied") Copied();
  if (scenario == "reallocated") Reallocated();
  if (scenario == "thrown") Thrown();
  if (scenario == "other_thread") OtherThread();
  if (scenario == "mutex") Mutex();
  if (scenario == "condition") Condition();
  if (scenario == "handle") Handle();
}
