// expect: verified
// flags: -std=c++17
// A program is checked as C++17 when asked.

#include <cassert>
#include <future>
#include <mutex>
#include <optional>
#include <shared_mutex>

static_assert(__cplusplus == 201703L);

int main() {
  std::shared_mutex mutex;
  std::optional<int> result;
  auto done = std::async(std::launch::async, [&] {
    const std::scoped_lock lock(mutex);
    result = 1;
  });
  {
    const std::shared_lock lock(mutex);
    assert(result.value_or(1) == 1);
  }
  done.get();
  assert(result == 1);
}
