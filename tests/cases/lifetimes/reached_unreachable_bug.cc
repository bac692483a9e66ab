// expect: crash
// says: code that must never run
// The worker can see kStopping, which the switch declares unreachable.

#include <atomic>
#include <thread>
enum State { kRunning, kStopping, kStopped };
std::atomic<State> state{kRunning};
bool KeepGoing() {
  switch (state.load()) {
    case kRunning:
      return true;
    case kStopped:
      return false;
    default:
      __builtin_unreachable();
  }
}
int main() {
  std::thread w([] {
    while (KeepGoing()) std::this_thread::yield();
  });
  state = kStopping;
  state = kStopped;
  w.join();
}
