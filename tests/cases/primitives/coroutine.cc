// expect: verified with -DGUARD=std::lock_guard(mutex) -DEXTRA=
// expect: data-race with -DGUARD=0 -DEXTRA=
// expect: use-after-free with -DGUARD=std::lock_guard(mutex) -DEXTRA=handle.done()
// A coroutine moves to a new thread, and takes its locals with it.

#include <cassert>
#include <coroutine>
#include <mutex>
#include <string>
#include <thread>

struct Detached {
  struct promise_type {
    static Detached get_return_object() { return {}; }
    static std::suspend_never initial_suspend() { return {}; }
    static std::suspend_never final_suspend() noexcept { return {}; }
    static void return_void() {}
    static void unhandled_exception() { std::terminate(); }
  };
};

struct MoveTo : std::suspend_always {
  void await_suspend(std::coroutine_handle<> handle) const {
    std::jthread& target = *thread;  // This awaiter may be gone once the thread has started.
    target = std::jthread([handle] {
      handle.resume();
      EXTRA;
    });
  }

  std::jthread* thread;
};

std::mutex mutex;
std::string log_text;

Detached Append(std::jthread* thread, char letter) {
  const std::string text(20, letter);
  co_await MoveTo{{}, thread};
  [[maybe_unused]] const auto guard = GUARD;
  log_text += text;
}

int main() {
  {
    std::jthread first;
    std::jthread second;
    Append(&first, 'a');
    Append(&second, 'b');
  }
  assert(log_text.size() == 40);
}
