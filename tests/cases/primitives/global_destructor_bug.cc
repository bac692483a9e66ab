// expect: assertion
// Globals are built before main and destroyed after it. One checks that no job was run.

#include <cassert>
#include <thread>
#include <vector>

struct Ledger {
  ~Ledger() { assert(jobs.size() == 1); }

  std::vector<int> jobs{0};
} ledger;

int main() {
  std::thread worker([] { ledger.jobs.push_back(1); });
  worker.join();
}
