// expect: verified
// Globals are built before main and destroyed after it. One checks that one job was run.

#include <cassert>
#include <thread>
#include <vector>

struct Ledger {
  ~Ledger() { assert(jobs.size() == 2); }

  std::vector<int> jobs{0};
} ledger;

int main() {
  std::thread worker([] { ledger.jobs.push_back(1); });
  worker.join();
}
