// expect: verified
// Heavy in atomics: producers and consumers share a lock-free ring with a sequence per cell.

#include <atomic>
#include <cassert>
#include <thread>

class Ring {
 public:
  Ring() {
    for (unsigned i = 0; i < kSize; ++i) cells_[i].sequence.store(i, std::memory_order_relaxed);
  }

  void Push(int value) {
    const unsigned ticket = Claim(tail_, 0);
    cells_[ticket % kSize].value = value;
    cells_[ticket % kSize].sequence.store(ticket + 1, std::memory_order_release);
  }

  int Pop() {
    const unsigned ticket = Claim(head_, 1);
    const int value = cells_[ticket % kSize].value;
    cells_[ticket % kSize].sequence.store(ticket + kSize, std::memory_order_release);
    return value;
  }

 private:
  static constexpr unsigned kSize = 2;

  unsigned Claim(std::atomic<unsigned>& end, unsigned lead) {
    for (;; std::this_thread::yield()) {
      unsigned ticket = end.load(std::memory_order_relaxed);
      if (cells_[ticket % kSize].sequence.load(std::memory_order_acquire) == ticket + lead &&
          end.compare_exchange_weak(ticket, ticket + 1, std::memory_order_relaxed)) {
        return ticket;
      }
    }
  }

  struct Cell {
    std::atomic<unsigned> sequence;
    int value = 0;
  };
  Cell cells_[kSize];
  std::atomic<unsigned> head_ = 0;
  std::atomic<unsigned> tail_ = 0;
};

int main() {
  Ring ring;
  int sums[2] = {};
  std::thread threads[4];
  for (int i = 0; i < 2; ++i) {
    threads[i] = std::thread([&ring, i] {
      ring.Push(1 << i);
      ring.Push(4 << i);
    });
    threads[2 + i] = std::thread([&ring, &sum = sums[i]] {
      sum += ring.Pop();
      sum += ring.Pop();
    });
  }
  for (std::thread& thread : threads) thread.join();
  assert(sums[0] + sums[1] == 15);
}
