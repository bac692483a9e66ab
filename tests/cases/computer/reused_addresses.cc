// expect: assertion in config_by_address
// expect: verified in config_by_version
// expect: assertion in address_as_number
// expect: assertion in stack_without_tag
// expect: verified in stack_with_tag
// expect: verified in validated_pointer
// says: allocate at the old address of
// The allocator may give out an address that the program still remembers.

#include <atomic>
#include <cassert>
#include <cstdint>
#include <mutex>
#include <string_view>
#include <thread>

struct Config {
  int limit;
};

std::mutex mutex;
Config* config = nullptr;
int version = 0;

void Set(int limit) {
  const std::lock_guard lock(mutex);
  delete config;
  config = new Config{limit};
  ++version;
}

// The worker notices a new config by a change in `identify()`.
template <typename Identify>
void RefreshWorker(Identify identify) {
  decltype(identify()) seen = {};
  int limit = 0;
  const auto refresh = [&] {
    const std::lock_guard lock(mutex);
    if (identify() == seen) return;
    seen = identify();
    limit = config->limit;
  };
  Set(1);
  std::thread(refresh).join();
  Set(2);
  std::thread(refresh).join();
  assert(limit == 2);
}

// Only the top is swapped, so nothing reads a freed node.
void ReplaceTop(uint64_t tag_step) {
  const auto node_of = [](uint64_t top) { return reinterpret_cast<Config*>(top << 16 >> 16); };
  const auto after = [&](uint64_t top, Config* node) {
    return reinterpret_cast<uint64_t>(node) | ((top >> 48) + tag_step) << 48;
  };
  std::atomic<uint64_t> top = after(0, new Config{1});
  uint64_t first = top;
  const std::jthread other([&] {
    const uint64_t old = top.exchange(0);
    delete node_of(old);
    if (old != 0) top = after(old, new Config{2});
  });
  if (top.compare_exchange_strong(first, 0)) {
    assert(node_of(first)->limit == 1);
    delete node_of(first);
  } else {
    while (top == 0) std::this_thread::yield();
    delete node_of(top);
  }
}

// An old pointer that equals the present one is as good as it.
void UseValidated() {
  Set(1);
  const Config* const remembered = config;
  const std::jthread other(Set, 2);
  const std::lock_guard lock(mutex);
  if (remembered == config) assert(remembered->limit == version);
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "config_by_address") RefreshWorker([] { return config; });
  if (scenario == "config_by_version") RefreshWorker([] { return version; });
  if (scenario == "address_as_number") {
    RefreshWorker([] { return reinterpret_cast<uintptr_t>(config); });
  }
  if (scenario == "stack_without_tag") ReplaceTop(0);
  if (scenario == "stack_with_tag") ReplaceTop(1);
  if (scenario == "validated_pointer") UseValidated();
}
