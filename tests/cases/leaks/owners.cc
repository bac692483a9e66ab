// expect: verified in exit-in-callee
// expect: verified in quick-exit
// expect: verified in raw-pointer
// expect: verified in exit-in-thread
// expect: verified in endless-worker
// expect: verified in argument-of-worker
// expect: verified in blocked-worker
// expect: leak in lost-in-callee
// expect: leak in lost-in-scope
// expect: leak in overwritten
// expect: leak in released
// expect: leak in lost-by-worker
// expect: leak in unused-allocation
// A block has not leaked while a variable in scope points to it, however the program ends.

#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <memory>
#include <string_view>
#include <thread>
#include <vector>

std::atomic<bool> stop = false;

void Finish() { std::exit(0); }
void Lose() { [[maybe_unused]] const int* const block = new int; }
int* Make() { return new int(1); }
void Serve(std::unique_ptr<int>) {
  for (;;) stop.wait(false);
}

void ExitInCallee() {
  const auto block = std::make_unique<int>();
  Finish();
}

void QuickExit() {
  const std::vector<int> results(2);
  std::quick_exit(0);
}

void RawPointer() {
  [[maybe_unused]] const int* const block = Make();
  _exit(0);
}

void ExitInThread() {
  const std::vector<int> results(2);
  std::thread([] {
    const auto own = std::make_shared<int>();
    Finish();
  }).join();
}

void EndlessWorker() {
  std::thread([] {
    const std::vector<int> scratch(2);
    for (;;) stop.wait(false);
  }).detach();
}

void ArgumentOfWorker() { std::thread(Serve, std::make_unique<int>()).detach(); }

void BlockedWorker() {
  std::thread([] {
    [[maybe_unused]] const int* const block = Make();
    stop.wait(false);
  }).detach();
}

void LostInCallee() {
  Lose();
  std::exit(0);
}

void LostInScope() {
  {
    [[maybe_unused]] const int* const block = Make();
  }
  std::exit(0);
}

void Overwritten() {
  const int* block = Make();
  block = Make();
  delete block;
  std::exit(0);
}

void Released() {
  auto block = std::make_unique<int>();
  (void)block.release();
  Finish();
}

void LostByWorker() {
  std::thread([] {
    Lose();
    for (;;) stop.wait(false);
  }).detach();
}

void UnusedAllocation() { (void)new int; }

int main(int, char** arguments) {
  const std::string_view scenario = arguments[1];
  if (scenario == "exit-in-callee") ExitInCallee();
  if (scenario == "quick-exit") QuickExit();
  if (scenario == "raw-pointer") RawPointer();
  if (scenario == "exit-in-thread") ExitInThread();
  if (scenario == "endless-worker") EndlessWorker();
  if (scenario == "argument-of-worker") ArgumentOfWorker();
  if (scenario == "blocked-worker") BlockedWorker();
  if (scenario == "lost-in-callee") LostInCallee();
  if (scenario == "lost-in-scope") LostInScope();
  if (scenario == "overwritten") Overwritten();
  if (scenario == "released") Released();
  if (scenario == "lost-by-worker") LostByWorker();
  if (scenario == "unused-allocation") UnusedAllocation();
}
