// Starting, ending and joining threads.

#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>

#include <cerrno>
#include <memory>
#include <system_error>
#include <thread>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

struct Attributes {
  int detach_state;
};

void RunThread(void* function, void* argument) {
  void* const result = reinterpret_cast<void* (*)(void*)>(function)(argument);
  DestroyThreadLocals();
  ExitThread(result);
}

ThreadId Start(void* (*function)(void*), void* argument, const void* kind) {
  return Spawn(RunThread, reinterpret_cast<void*>(function), argument, kind);
}

}  // namespace

extern "C" {

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*function)(void*),
                   void* argument) noexcept {
  const ThreadId started = Start(function, argument, reinterpret_cast<const void*>(function));
  *thread = HandleOf(started);
  if (attributes != nullptr && StateIn<const Attributes>(attributes)->detach_state != 0) {
    Detach(started);
  }
  return 0;
}

int pthread_join(pthread_t handle, void** result) {
  const ThreadId thread = ThreadOf(handle);
  if (thread == Self()) return EDEADLK;
  if (!IsJoinable(thread)) Misuse("joining a thread that is not joinable");
  void* const returned = Join(thread);
  if (result != nullptr) *result = returned;
  return 0;
}

int pthread_detach(pthread_t handle) noexcept {
  const ThreadId thread = ThreadOf(handle);
  if (!IsJoinable(thread)) Misuse("detaching a thread that is not joinable");
  Detach(thread);
  return 0;
}

// glibc unwinds the stack here, which is modelled only where that has nothing to do.
[[gnu::noinline]] void pthread_exit(void* result) {
  for (uint32_t depth = 1; const Handler* handlers = HandlersAt(depth); ++depth) {
    const bool has_nothing_to_do = handlers == HandlersAt(0);  // Like this frame.
    if (!has_nothing_to_do) {
      Stop(Verdict::kUnsupported, "pthread_exit() through a destructor or a try block");
    }
  }
  DestroyThreadLocals();
  ExitThread(result);
}

int pthread_attr_init(pthread_attr_t* attributes) noexcept {
  return pthread_attr_setdetachstate(attributes, PTHREAD_CREATE_JOINABLE);
}

int pthread_attr_setdetachstate(pthread_attr_t* attributes, int state) noexcept {
  StateIn<Attributes>(attributes)->detach_state = state;
  return 0;
}

// These change nothing that a model can see.
int pthread_attr_setstacksize(pthread_attr_t*, size_t) noexcept { return 0; }
int pthread_attr_destroy(pthread_attr_t*) noexcept { return 0; }
int pthread_setname_np(pthread_t, const char*) noexcept { return 0; }
int pthread_setaffinity_np(pthread_t, size_t, const cpu_set_t*) noexcept { return 0; }
int pthread_sigmask(int, const sigset_t*, sigset_t*) noexcept { return 0; }
int sigfillset(sigset_t*) noexcept { return 0; }

int prctl(int option, ...) noexcept {
  if (option != PR_SET_NAME) Stop(Verdict::kUnsupported, "prctl(), except to name a thread");
  return 0;
}

int sched_yield() noexcept {
  Local(Operation::kYield);
  return 0;
}

// libstdc++ skips atomic operations while this is set.
char __libc_single_threaded = 0;

}  // extern "C"
}  // namespace poolproof::intercept

namespace std {

thread::_State::~_State() = default;

void thread::_M_start_thread(_State_ptr state, void (*)()) {
  const auto run = [](void* pointer) -> void* {
    const _State_ptr owned(static_cast<_State*>(pointer));
    owned->_M_run();
    return nullptr;
  };
  constexpr int kIndexOfRun = 2;  // It follows the two destructors.
  const void* const* const vtable = *reinterpret_cast<const void***>(state.get());
  _M_id = id(poolproof::intercept::HandleOf(
      poolproof::intercept::Start(run, state.release(), vtable[kIndexOfRun])));
}

void thread::join() {
  const int error = joinable() ? pthread_join(_M_id._M_thread, nullptr) : EINVAL;
  if (error != 0) __throw_system_error(error);
  _M_id = id();
}

void thread::detach() {
  if (!joinable()) __throw_system_error(EINVAL);
  pthread_detach(_M_id._M_thread);
  _M_id = id();
}

}  // namespace std
