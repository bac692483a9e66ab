// expect: assertion
// A detached thread can run between main's last synchronisation and the end of the program.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<bool> leaving{false};

int main() {
  std::thread([] { assert(!leaving); }).detach();
  leaving = true;
}
