// expect: verified
// `stop` has an initial value.

#include <cassert>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

struct Pool {
  std::mutex m;
  std::condition_variable cv;
  int pending = 0, ran = 0;
  bool stop = false;
  std::thread worker;
  Pool() {
    worker = std::thread([this] { Run(); });
  }
  void Run() {
    std::unique_lock l(m);
    for (;;) {
      cv.wait(l, [this] { return stop || pending > 0; });
      if (pending == 0) return;
      --pending;
      ++ran;
    }
  }
  void Submit() {
    std::lock_guard l(m);
    ++pending;
    cv.notify_one();
  }
  void Stop() {
    {
      std::lock_guard l(m);
      stop = true;
    }
    cv.notify_all();
    worker.join();
  }
};

int main() {
  auto pool = std::make_unique<Pool>();
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  pool->Submit();
  pool->Stop();
  assert(pool->ran == 1);
}
