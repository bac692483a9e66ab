// expect: assertion
// Victims come from a generator seeded by the thread id. One choice in four is out of range.

#include <cassert>
#include <random>
#include <thread>

int main() {
  constexpr int kQueues = 3;
  std::jthread thief([] {
    std::mt19937 random(std::hash<std::thread::id>()(std::this_thread::get_id()));
    const int victim = std::uniform_int_distribution<int>(0, kQueues)(random);
    assert(victim < kQueues);
  });
}
