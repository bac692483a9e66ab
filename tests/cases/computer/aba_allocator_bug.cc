// expect: assertion
// The worker compares addresses to notice a new config, and malloc gives the old address out again.

#include <cassert>
#include <mutex>
#include <thread>

struct Config {
  int limit;
};
std::mutex m;
Config* config = new Config{1};

void Set(int limit) {
  std::lock_guard l(m);
  delete config;
  config = new Config{limit};
}

struct Worker {
  const Config* seen = nullptr;
  int limit = 0;
  void Refresh() {
    std::lock_guard l(m);
    if (config != seen) {
      seen = config;
      limit = config->limit;
    }
  }
};

int main() {
  Worker w;
  std::thread([&] { w.Refresh(); }).join();
  Set(2);
  std::thread([&] { w.Refresh(); }).join();
  assert(w.limit == 2);
}
