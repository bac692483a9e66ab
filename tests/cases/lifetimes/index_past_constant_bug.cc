// expect: crash
// says: an index outside an array of length 3
// The fourth retry reads past the end of the table.

#include <chrono>
#include <thread>
constexpr int kBackoffMs[] = {1, 2, 4};
int main() {
  std::thread worker([] {
    for (int attempt = 0; attempt <= 3; ++attempt)
      std::this_thread::sleep_for(std::chrono::milliseconds(kBackoffMs[attempt] % 10));
  });
  worker.join();
}
