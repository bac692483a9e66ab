// expect: data-race in relaxed
// expect: verified in published
// expect: data-race in unrelated
// expect: assertion in stale
// expect: verified in counted
// An atomic that the library implements with a lock orders only what it says.

#include <atomic>
#include <cassert>
#include <string_view>
#include <thread>

struct Job {
  int* data;
  long begin;
  long end;
};

struct Triple {
  int a, b, c;
};

std::atomic<Job> job{Job{}};
std::atomic<Triple> triple{Triple{}};
std::atomic<bool> flag{false};
int input;

void Publish(std::memory_order store, std::memory_order load) {
  const std::jthread worker([=] {
    Job seen = {};
    while (seen.data == nullptr) seen = job.load(load);
    assert(*seen.data == 1 && seen.end == 7);
  });
  input = 1;
  job.store({&input, 0, 7}, store);
}

// Two of them do not synchronise by way of a common lock.
void Unrelated() {
  const std::jthread worker([] {
    while (!flag.load(std::memory_order_relaxed)) {
    }
    assert(triple.load().a == 0 && input == 1);
  });
  input = 1;
  job.store({});
  flag.store(true, std::memory_order_relaxed);
}

void Stale() {
  const std::jthread worker([] {
    if (flag.load(std::memory_order_relaxed)) assert(job.load(std::memory_order_relaxed).end == 7);
  });
  job.store({nullptr, 0, 7}, std::memory_order_relaxed);
  flag.store(true, std::memory_order_relaxed);
}

void Counted() {
  const auto add = [] {
    Job old = job.load(std::memory_order_relaxed);
    while (!job.compare_exchange_weak(old, {nullptr, old.begin + 1, old.end + 2},
                                      std::memory_order_relaxed)) {
    }
  };
  std::thread other(add);
  add();
  other.join();
  assert(job.exchange({}).end == 4 && job.load().begin == 0);
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "relaxed") Publish(std::memory_order_relaxed, std::memory_order_relaxed);
  if (scenario == "published") Publish(std::memory_order_release, std::memory_order_acquire);
  if (scenario == "unrelated") Unrelated();
  if (scenario == "stale") Stale();
  if (scenario == "counted") Counted();
}
