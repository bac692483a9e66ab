// expect: leak
// A block is freed only if the consumer finds it in time.

#include <atomic>
#include <memory>
#include <thread>

void HandOver() {
  auto slot = std::make_unique<std::atomic<int*>>(nullptr);
  std::thread consumer([&] { delete slot->exchange(nullptr); });
  slot->store(new int(1));
  consumer.join();
}

int main() { HandOver(); }
