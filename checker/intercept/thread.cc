// Starting, ending and joining threads.

#include <pthread.h>
#include <sched.h>

#include <cerrno>
#include <memory>
#include <system_error>
#include <thread>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

constexpr size_t kMoreThanCanBeMapped = size_t{1} << 44;

void RunThread(void* function, void* argument) {
  const auto work = reinterpret_cast<ThreadFunction>(function);
  void* const result =
      poolproof_calls_pthread_exit() ? RunUntilPthreadExit(work, argument) : work(argument);
  DestroyThreadLocals();
  EndThread(result);
}

// As in glibc, the handle is stored before the thread starts, so the thread may read it.
ThreadId Start(pthread_t* handle, ThreadFunction function, void* argument, const void* kind,
               size_t stack_size) {
  const ThreadId thread = Spawn(RunThread, reinterpret_cast<void*>(function), argument, kind);
  CountNewThread();
  *handle = HandleOf(thread);
  Launch(thread, stack_size);
  return thread;
}

}  // namespace

extern "C" {

int pthread_create(pthread_t* handle, const pthread_attr_t* attributes, ThreadFunction function,
                   void* argument) noexcept {
  int detach_state = PTHREAD_CREATE_JOINABLE;
  size_t stack_size = kDefaultStackSize;
  if (attributes != nullptr) {
    pthread_attr_getdetachstate(attributes, &detach_state);
    if (!ReplaysFormatOne()) pthread_attr_getstacksize(attributes, &stack_size);
  }
  if (stack_size >= kMoreThanCanBeMapped) return EAGAIN;
  const ThreadId thread =
      Start(handle, function, argument, reinterpret_cast<const void*>(function), stack_size);
  if (detach_state == PTHREAD_CREATE_DETACHED) Detach(thread);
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
  poolproof::intercept::Start(&_M_id._M_thread, run, state.release(), vtable[kIndexOfRun],
                              poolproof::kernel::kDefaultStackSize);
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
