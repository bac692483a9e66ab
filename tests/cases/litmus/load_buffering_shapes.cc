// expect: assertion in through_pointers
// expect: assertion in through_calls
// expect: assertion in update
// expect: assertion in after_branch
// expect: assertion in after_loop
// expect: assertion in unrelated_condition
// expect: assertion in acquiring_load
// expect: verified in releasing_store
// expect: verified in fence
// expect: verified in dependent_condition
// expect: verified in false_condition
// expect: verified in checked_first
// expect: verified in spin
// A consumer reads a slot and then frees it. Unless something keeps those in order, it may read
// the value that the producer puts there next. Each bug is a trap for `stores-in-order`.

#include <atomic>
#include <cassert>
#include <string_view>
#include <thread>

constexpr auto kRelaxed = std::memory_order_relaxed;

struct Channel {
  std::atomic<int> slots[2] = {1, 0};
  std::atomic<int> full{1};
  bool frees = true;
  int got = 0;
  int odd_ones = 0;

  [[gnu::noinline]] int Read() { return slots[0].load(kRelaxed); }
  [[gnu::noinline]] void Free() { full.store(0, kRelaxed); }
};

template <typename Consume>
void Run(Consume consume) {
  Channel channel;
  std::thread consumer(consume, std::ref(channel));
  if (channel.full.load(std::memory_order_acquire) == 0) channel.slots[0].store(2, kRelaxed);
  consumer.join();
  assert(channel.got == 1);
}

void ThroughPointers(Channel& channel) {
  struct Ends {
    int* got;
    std::atomic<int>* full;
  };
  static Ends ends;
  ends = {&channel.got, &channel.full};
  std::this_thread::yield();
  *ends.got = channel.slots[0].load(kRelaxed);
  ends.full->store(0, kRelaxed);
}

void ThroughCalls(Channel& channel) {
  channel.got = channel.Read();
  channel.Free();
}

void Update(Channel& channel) {
  channel.got = channel.slots[0].exchange(0, kRelaxed);
  channel.full.fetch_sub(1, kRelaxed);
}

void AfterBranch(Channel& channel) {
  channel.got = channel.slots[0].load(kRelaxed);
  if (channel.got % 2 == 1) ++channel.odd_ones;
  channel.full.store(0, kRelaxed);
}

void AfterLoop(Channel& channel) {
  for (const std::atomic<int>& slot : channel.slots) channel.got += slot.load(kRelaxed);
  channel.full.store(0, kRelaxed);
}

void UnrelatedCondition(Channel& channel) {
  channel.got = channel.slots[0].load(kRelaxed);
  if (channel.frees) channel.full.store(0, kRelaxed);
}

// The producer's store does not release, so there is nothing to acquire.
void AcquiringLoad(Channel& channel) {
  channel.got = channel.slots[0].load(std::memory_order_acquire);
  channel.full.store(0, kRelaxed);
}

void ReleasingStore(Channel& channel) {
  channel.got = channel.slots[0].load(kRelaxed);
  channel.full.store(0, std::memory_order_release);
}

void Fence(Channel& channel) {
  channel.got = channel.slots[0].load(kRelaxed);
  std::atomic_thread_fence(std::memory_order_release);
  channel.full.store(0, kRelaxed);
}

void DependentCondition(Channel& channel) {
  channel.got = channel.slots[0].load(kRelaxed);
  if (channel.got != 0) channel.full.store(0, kRelaxed);
}

void FalseCondition(Channel& channel) {
  channel.frees = false;
  std::this_thread::yield();
  UnrelatedCondition(channel);
}

void CheckedFirst(Channel& channel) {
  channel.got = channel.slots[0].load(kRelaxed);
  assert(channel.got == 1);
  channel.full.store(0, kRelaxed);
}

void Spin(Channel& channel) {
  while (channel.got == 0) channel.got = channel.slots[0].load(kRelaxed);
  channel.full.store(0, kRelaxed);
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "through_pointers") Run(ThroughPointers);
  if (scenario == "through_calls") Run(ThroughCalls);
  if (scenario == "update") Run(Update);
  if (scenario == "after_branch") Run(AfterBranch);
  if (scenario == "after_loop") Run(AfterLoop);
  if (scenario == "unrelated_condition") Run(UnrelatedCondition);
  if (scenario == "acquiring_load") Run(AcquiringLoad);
  if (scenario == "releasing_store") Run(ReleasingStore);
  if (scenario == "fence") Run(Fence);
  if (scenario == "dependent_condition") Run(DependentCondition);
  if (scenario == "false_condition") Run(FalseCondition);
  if (scenario == "checked_first") Run(CheckedFirst);
  if (scenario == "spin") Run(Spin);
}
