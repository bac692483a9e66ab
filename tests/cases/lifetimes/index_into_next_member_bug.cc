// expect: crash
// says: an index outside an array of length 2
// The ring's index wraps one too late, so the third push writes slots[2], which is the next member.

#include <mutex>
#include <thread>
struct Ring {
  std::mutex m;
  int slots[2] = {};
  int high_water = 0;
  int tail = 0;
  void Push(int v) {
    std::lock_guard l(m);
    slots[tail] = v;
    if (++tail > 2) tail = 0;
  }
};
int main() {
  Ring ring;
  std::thread t([&] {
    ring.Push(1);
    ring.Push(2);
  });
  ring.Push(3);
  t.join();
}
