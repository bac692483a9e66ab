// expect: crash
// A divisor is zero in one schedule.

#include <atomic>
#include <thread>

std::atomic<int> workers{1};
volatile int jobs = 12;

int main() {
  std::thread leaver([] { --workers; });
  jobs = jobs / workers;
  leaver.join();
}
