// What runs, and in which order, as a thread or the program ends.

#include <pthread.h>

#include <cstdlib>
#include <future>
#include <thread>

#include "tests/native/programs/observe.h"

namespace {

struct Noisy {
  ~Noisy() { Observe(name); }
  const char* name;
};

pthread_key_t NoisyKey() {
  pthread_key_t key = 0;
  pthread_key_create(&key, [](void* name) { Observe(static_cast<char*>(name)); });
  return key;
}

// Gives the calling thread one of each thing that can run at an end.
void PrepareEverything() {
  thread_local const Noisy first = {"the first thread_local"};
  static const Noisy early = {"the early static"};
  std::atexit([] {
    Observe("atexit");
    static const Noisy during = {"a static that a handler made"};
  });
  static const Noisy late = {"the late static"};
  thread_local const Noisy second = {"the second thread_local"};
  std::at_quick_exit([] { Observe("the first at_quick_exit"); });
  std::at_quick_exit([] { Observe("the second at_quick_exit"); });
  pthread_setspecific(NoisyKey(), "the key");
  Observe("prepared");
}

void MainReturns() { PrepareEverything(); }
void ThreadReturns() { std::thread(PrepareEverything).join(); }

template <void (*End)(int)>
void EndBy() {
  const Noisy local = {"a local"};
  PrepareEverything();
  End(0);
}

void ExitFromAnotherThread() {
  thread_local const Noisy mains = {"main's thread_local"};
  std::thread(EndBy<std::exit>).join();
}

void MainEndsAlone() {
  PrepareEverything();
  pthread_exit(nullptr);
}

void MainEndsFirst() {
  PrepareEverything();
  static const pthread_t main_thread = pthread_self();
  std::thread([] {
    thread_local const Noisy others = {"the other's thread_local"};
    void* result = nullptr;
    pthread_join(main_thread, &result);
    Observe(static_cast<char*>(result));
  }).detach();
  pthread_exit(const_cast<char*>("main's result"));
}

void PthreadExitUnwinds() {
  std::thread([held = std::make_unique<Noisy>("the thread's function")] {
    thread_local const Noisy last = {"the thread_local"};
    const Noisy outer = {"the outer local"};
    try {
      const Noisy inner = {"the inner local"};
      pthread_exit(nullptr);
    } catch (const std::exception&) {
      Observe("caught as a std::exception");
    } catch (...) {
      OBSERVE(std::current_exception() == nullptr);
      throw;
    }
  }).join();
  const Noisy mains = {"main's local"};
  pthread_exit(nullptr);
}

void KeysGoInOrder() {
  const pthread_key_t gone = NoisyKey();
  const pthread_key_t second = NoisyKey();
  const pthread_key_t third = NoisyKey();
  pthread_key_delete(gone);
  const pthread_key_t first = NoisyKey();
  std::thread([&] {
    pthread_setspecific(second, "second");
    pthread_setspecific(first, "replaced");
    pthread_setspecific(third, "third");
    pthread_setspecific(first, "first");
  }).join();
}

void KeysGoInRounds() {
  static const pthread_key_t earlier = NoisyKey();
  static pthread_key_t stubborn;
  pthread_key_create(&stubborn, [](void* value) {
    OBSERVE(pthread_getspecific(stubborn) == nullptr);
    pthread_setspecific(stubborn, value);
    pthread_setspecific(earlier, "the earlier key");
    pthread_setspecific(stubborn + 1, "the later key");
    thread_local const Noisy too_late = {"a thread_local that a key's destructor made"};
  });
  NoisyKey();
  std::thread([] { pthread_setspecific(stubborn, &stubborn); }).join();
}

void KeysAreReused() {
  std::thread([] {
    for (int i = 0; i < 40; ++i) {
      const pthread_key_t key = NoisyKey();
      if (pthread_getspecific(key) != nullptr) Observe("a new key has a value");
      pthread_setspecific(key, "a deleted key's value");
      pthread_key_delete(key);
    }
    OBSERVE(pthread_getspecific(NoisyKey()) == nullptr);
  }).join();
}

std::future<void> ready_at_exit;

void Poll(void* when = const_cast<char*>("a handler")) {
  Observe(static_cast<char*>(when),
          ready_at_exit.wait_for(std::chrono::seconds(0)) == std::future_status::ready);
}

void PromiseAtThreadExit() {
  struct Poller {
    ~Poller() { Poll(const_cast<char*>("a thread_local")); }
  };
  std::promise<void> promise;
  ready_at_exit = promise.get_future();
  std::thread([&] {
    thread_local const Poller poller;
    pthread_key_t before = 0;
    pthread_key_t after = 0;
    pthread_key_create(&before, Poll);
    promise.set_value_at_thread_exit();
    pthread_key_create(&after, Poll);
    pthread_setspecific(before, "an earlier key");
    pthread_setspecific(after, "a later key");
  }).join();
}

void PromiseAtExit() {
  static std::promise<void> promise;
  ready_at_exit = promise.get_future();
  std::atexit([] { Poll(); });
  promise.set_value_at_thread_exit();
  std::atexit([] { Poll(); });
}

}  // namespace

int main(int, char** arguments) {
  RunScenario(arguments,
              {SCENARIO(MainReturns), SCENARIO(ThreadReturns), SCENARIO(EndBy<std::exit>),
               SCENARIO(EndBy<std::quick_exit>), SCENARIO(EndBy<std::_Exit>),
               SCENARIO(ExitFromAnotherThread), SCENARIO(MainEndsAlone), SCENARIO(MainEndsFirst),
               SCENARIO(PthreadExitUnwinds), SCENARIO(KeysGoInOrder), SCENARIO(KeysGoInRounds),
               SCENARIO(KeysAreReused), SCENARIO(PromiseAtThreadExit), SCENARIO(PromiseAtExit)});
}
