// expect: verified
// A block is freed by the consumer, or else after the join.

#include <atomic>
#include <memory>
#include <thread>

void HandOver() {
  auto slot = std::make_unique<std::atomic<int*>>(nullptr);
  std::thread consumer([&] { delete slot->exchange(nullptr); });
  slot->store(new int(1));
  consumer.join();
  delete slot->load();
}

int main() { HandOver(); }
