// expect: data-race
// replays: v1:data-race:::0x3,1x2:7d7f46eb
// A value is read under a shared lock and written under another.

#include <cassert>
#include <shared_mutex>
#include <thread>

int main() {
  std::shared_mutex mutex;
  int value = 0;
  std::thread writer([&] {
    const std::shared_lock lock(mutex);
    value = 1;
  });
  {
    const std::shared_lock lock(mutex);
    assert(value <= 1);
  }
  writer.join();
}
