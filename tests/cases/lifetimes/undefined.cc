// expect: crash in unused-division
// expect: crash in constant-division
// expect: crash in least-by-minus-one
// expect: crash in overflow
// expect: crash in constant-overflow
// expect: crash in wide-shift
// expect: crash in zeros-of-zero
// expect: crash in missing-return
// expect: crash in false-assumption
// expect: crash in unused-null-read
// expect: crash in method-of-null
// expect: crash in bad-bool
// expect: crash in bad-enum
// expect: crash in misaligned
// expect: crash in misaligned-read
// expect: verified in all-defined
// expect: verified in unused-counter
// What the language forbids is a crash, even if the result goes unused.

#include <atomic>
#include <cassert>
#include <climits>
#include <cstring>
#include <memory>
#include <string_view>
#include <thread>

enum State { kRunning, kStopped };
struct Worker {
  void Idle() {}
  int id = 0;
};

int zero = 0;
int sink = 0;

int Divide(int left, int right) { return left / right; }
int Next(int value) { return value + 1; }
#pragma clang diagnostic ignored "-Wreturn-type"
int Positive(int value) {
  if (value > 0) return value;
}

void UnusedDivision() { Divide(1, zero); }

void ConstantDivision() { sink = Divide(1, 0); }

void LeastByMinusOne() { Divide(INT_MIN, zero - 1); }

void Overflow() { sink = Next(INT_MAX - zero); }

void ConstantOverflow() { sink = Next(INT_MAX); }

void WideShift() { sink = 1 << (zero + 32); }

void ZerosOfZero() { sink = __builtin_ctz(zero); }

void MissingReturn() { sink = Positive(zero); }

void FalseAssumption() { __builtin_assume(zero > 0); }

void UnusedNullRead() {
  const Worker* const worker = nullptr;
  [[maybe_unused]] const int id = worker->id;
}

void MethodOfNull() {
  const std::unique_ptr<Worker> worker;
  worker->Idle();
}

void BadBool() {
  bool stop = false;
  std::memset(&stop, 2, 1);
  if (stop) sink = 1;
}

void BadEnum() {
  const auto state = static_cast<State>(zero + 2);
  if (state == kStopped) sink = 1;
}

void Misaligned() {
  alignas(8) static char bytes[16];
  *reinterpret_cast<int*>(bytes + zero + 1) = 1;
}

void MisalignedRead() {
  alignas(8) static char bytes[16];
  zero = *reinterpret_cast<int*>(&bytes[zero + 2]);
}

void AllDefined() {
  assert(Divide(INT_MIN, zero + 1) == INT_MIN && Next(INT_MAX - 1) == INT_MAX && Positive(1) == 1);
  assert(1 << (zero + 31) == INT_MIN && UINT_MAX + (zero + 1U) == 0);
  __builtin_assume(zero == 0);
  alignas(8) static char bytes[16];
  *reinterpret_cast<int*>(bytes + zero + 4) = 1;
}

void UnusedCounter() {
  std::atomic<bool> done = false;
  const std::jthread worker([&] { done = true; });
  [[maybe_unused]] int spins = 0;
  while (!done) ++spins;
}

int main(int, char** arguments) {
  const std::string_view scenario = arguments[1];
  if (scenario == "unused-division") UnusedDivision();
  if (scenario == "constant-division") ConstantDivision();
  if (scenario == "least-by-minus-one") LeastByMinusOne();
  if (scenario == "overflow") Overflow();
  if (scenario == "constant-overflow") ConstantOverflow();
  if (scenario == "wide-shift") WideShift();
  if (scenario == "zeros-of-zero") ZerosOfZero();
  if (scenario == "missing-return") MissingReturn();
  if (scenario == "false-assumption") FalseAssumption();
  if (scenario == "unused-null-read") UnusedNullRead();
  if (scenario == "method-of-null") MethodOfNull();
  if (scenario == "bad-bool") BadBool();
  if (scenario == "bad-enum") BadEnum();
  if (scenario == "misaligned") Misaligned();
  if (scenario == "misaligned-read") MisalignedRead();
  if (scenario == "all-defined") AllDefined();
  if (scenario == "unused-counter") UnusedCounter();
}
