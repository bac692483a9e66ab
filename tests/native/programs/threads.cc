// Threads and their attributes, semaphores, barriers and futexes.

#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <barrier>
#include <climits>
#include <csignal>
#include <latch>
#include <semaphore>
#include <system_error>
#include <thread>

#include "tests/native/programs/observe.h"

namespace {

constexpr timespec kPast = {0, 1};
constexpr timespec kBeforeTheEpoch = {-1, 0};
constexpr timespec kOverfull = {0, 1'000'000'000};

void* Echo(void* argument) { return argument; }

void Attributes() {
  pthread_attr_t attributes;
  int state = -1;
  size_t size = 0;
  OBSERVE(pthread_attr_init(&attributes));
  OBSERVE(pthread_attr_setdetachstate(&attributes, 2));
  OBSERVE(pthread_attr_getdetachstate(&attributes, &state) + state);
  OBSERVE(pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN - 1));
  OBSERVE(pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN));
  OBSERVE(pthread_attr_getstacksize(&attributes, &size) + size);
  OBSERVE(pthread_attr_getguardsize(&attributes, &size) + size);
  OBSERVE(pthread_attr_setguardsize(&attributes, 100));
  OBSERVE(pthread_attr_getguardsize(&attributes, &size) + size);
  OBSERVE(pthread_attr_setscope(&attributes, PTHREAD_SCOPE_SYSTEM));
  OBSERVE(pthread_attr_setscope(&attributes, PTHREAD_SCOPE_PROCESS));
  pthread_t thread;
  void* result = nullptr;
  OBSERVE(pthread_create(&thread, &attributes, Echo, &size));
  OBSERVE(pthread_join(thread, &result));
  OBSERVE(result == &size);
  OBSERVE(pthread_attr_setstacksize(&attributes, size_t{1} << 50));
  OBSERVE(pthread_create(&thread, &attributes, Echo, nullptr));
  OBSERVE(pthread_attr_destroy(&attributes));
}

void NamesAndMasks() {
  OBSERVE(pthread_setname_np(pthread_self(), "fifteen-letters"));
  OBSERVE(pthread_setname_np(pthread_self(), "sixteen--letters"));
  cpu_set_t none = {};
  OBSERVE(pthread_setaffinity_np(pthread_self(), sizeof none, &none));
  sigset_t all;
  OBSERVE(sigfillset(&all));
  OBSERVE(pthread_sigmask(SIG_BLOCK, &all, nullptr));
  OBSERVE(pthread_sigmask(7, &all, nullptr));
}

int ErrorOf(auto call) {
  try {
    call();
    return 0;
  } catch (const std::system_error& error) {
    return error.code().value();
  }
}

void Joining() {
  OBSERVE(pthread_join(pthread_self(), nullptr));
  std::thread none;
  OBSERVE(ErrorOf([&] { none.join(); }));
  OBSERVE(ErrorOf([&] { none.detach(); }));
  errno = EIO;
  std::thread([] { OBSERVE(errno); }).join();
}

void ThreadSeesItsOwnHandle() {
  std::thread standard([&] { OBSERVE(standard.get_id() == std::this_thread::get_id()); });
  standard.join();
  static pthread_t raw;
  const auto compare = [](void*) -> void* {
    OBSERVE(pthread_equal(raw, pthread_self()) != 0);
    return nullptr;
  };
  pthread_create(&raw, nullptr, compare, nullptr);
  pthread_join(raw, nullptr);
}

void Semaphore() {
  sem_t semaphore;
  int count = -1;
  OBSERVE_ERRNO(sem_init(&semaphore, 0, SEM_VALUE_MAX + 1U));
  OBSERVE_ERRNO(sem_init(&semaphore, 0, SEM_VALUE_MAX));
  OBSERVE_ERRNO(sem_post(&semaphore));
  OBSERVE_ERRNO(sem_timedwait(&semaphore, &kOverfull));
  OBSERVE_ERRNO(sem_clockwait(&semaphore, CLOCK_BOOTTIME, &kPast));
  OBSERVE_ERRNO(sem_timedwait(&semaphore, &kPast));
  OBSERVE(sem_getvalue(&semaphore, &count) + count);
  OBSERVE_ERRNO(sem_destroy(&semaphore));
  OBSERVE_ERRNO(sem_init(&semaphore, 0, 0));
  OBSERVE_ERRNO(sem_trywait(&semaphore));
  OBSERVE_ERRNO(sem_timedwait(&semaphore, &kPast));
  OBSERVE_ERRNO(sem_timedwait(&semaphore, &kBeforeTheEpoch));
}

void StandardSemaphore() {
  std::counting_semaphore<2> semaphore(0);
  OBSERVE(semaphore.try_acquire());
  OBSERVE(semaphore.try_acquire_for(std::chrono::duration<double>(0.001)));
  OBSERVE(semaphore.try_acquire_until(std::chrono::steady_clock::now()));
  OBSERVE(semaphore.try_acquire_until(std::chrono::system_clock::time_point()));
  std::thread other([&] {
    semaphore.acquire();
    OBSERVE(semaphore.try_acquire());
  });
  semaphore.release(0);
  semaphore.release(2);
  other.join();
}

void Barrier() {
  pthread_barrier_t barrier;
  OBSERVE(pthread_barrier_init(&barrier, nullptr, 0));
  OBSERVE(pthread_barrier_init(&barrier, nullptr, UINT_MAX));
  OBSERVE(pthread_barrier_init(&barrier, nullptr, 1));
  for (int i = 0; i < 3; ++i) OBSERVE(pthread_barrier_wait(&barrier));
  OBSERVE(pthread_barrier_destroy(&barrier));
  OBSERVE(pthread_barrier_init(&barrier, nullptr, 2));
  int theirs = 0;
  std::thread other([&] { theirs = pthread_barrier_wait(&barrier); });
  const int mine = pthread_barrier_wait(&barrier);
  other.join();
  OBSERVE(mine + theirs);
}

void StandardBarrierAndLatch() {
  std::barrier barrier(3, []() noexcept { Observe("a phase ends"); });
  barrier.wait(barrier.arrive(3));
  barrier.arrive_and_drop();
  auto token = barrier.arrive();
  Observe("one is still to come");
  barrier.arrive_and_wait();
  barrier.wait(std::move(token));
  barrier.wait(barrier.arrive(2));
  std::latch latch(3);
  latch.count_down(2);
  OBSERVE(latch.try_wait());
  latch.arrive_and_wait();
  latch.count_down(0);
  OBSERVE(latch.try_wait());
}

long Futex(void* word, int operation, int value, const timespec* time = nullptr, int bits = -1) {
  return syscall(SYS_futex, word, operation, value, time, nullptr, bits);
}

void FutexErrors() {
  int words[2] = {};
  OBSERVE_ERRNO(Futex(words, FUTEX_WAIT, 1));
  OBSERVE_ERRNO(Futex(words, FUTEX_WAIT_BITSET_PRIVATE, 0, &kPast));
  OBSERVE_ERRNO(Futex(words, FUTEX_WAIT, 1, &kOverfull));
  OBSERVE_ERRNO(Futex(words, FUTEX_WAIT, 0, &kBeforeTheEpoch));
  OBSERVE_ERRNO(Futex(words, FUTEX_WAIT_BITSET | FUTEX_CLOCK_REALTIME, 0, &kPast));
  OBSERVE_ERRNO(Futex(words, FUTEX_WAIT_BITSET, 0, &kPast, 0));
  OBSERVE_ERRNO(Futex(words, FUTEX_WAKE, 1));
  OBSERVE_ERRNO(Futex(words, FUTEX_WAKE | FUTEX_CLOCK_REALTIME, 1));
  OBSERVE_ERRNO(Futex(reinterpret_cast<char*>(words) + 1, FUTEX_WAKE, 1));
}

}  // namespace

int main(int, char** arguments) {
  RunScenario(arguments,
              {SCENARIO(Attributes), SCENARIO(NamesAndMasks), SCENARIO(Joining),
               SCENARIO(ThreadSeesItsOwnHandle), SCENARIO(Semaphore), SCENARIO(StandardSemaphore),
               SCENARIO(Barrier), SCENARIO(StandardBarrierAndLatch), SCENARIO(FutexErrors)});
}
