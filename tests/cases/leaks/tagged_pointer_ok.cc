// expect: verified
// The global free list reaches the node through a pointer with a 16-bit ABA tag.

#include <atomic>
#include <cstdint>
#include <thread>
struct Node {
  uint64_t next;
};
std::atomic<uint64_t> head{0};
void Push(Node* n) {
  uint64_t old = head.load();
  do n->next = old;
  while (!head.compare_exchange_weak(old, (uint64_t)n | ((old >> 48) + 1) << 48));
}
int main() {
  std::thread t([] { Push(new Node); });
  t.join();
}
