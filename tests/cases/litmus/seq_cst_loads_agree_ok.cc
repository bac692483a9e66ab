// expect: verified
// Both sides of the handshake are seq_cst. The worker's load misses the job that the monitor's
// sees, so it comes first in the seq_cst order, although the job's store is not in that order.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<int> jobs{0};
std::atomic<bool> asleep{false};

int main() {
  bool worker_saw_job = false;
  std::thread submitter([] { jobs.fetch_add(1, std::memory_order_release); });
  std::thread worker([&] {
    asleep = true;
    worker_saw_job = jobs > 0;
  });
  const bool monitor_missed_sleeper = jobs > 0 && !asleep;
  submitter.join();
  worker.join();
  assert(worker_saw_job || !monitor_missed_sleeper);
}
