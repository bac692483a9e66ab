// The attributes with which a thread starts, and those that can be set once it runs.

#include <pthread.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdarg>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

constexpr size_t kSmallestStack = 16384;
constexpr size_t kPageSize = 4096;
constexpr size_t kLongestName = 15;

struct Attributes {
  size_t stack_size = 0;  // 0 for the default.
  size_t guard_size = kPageSize;
  int detach_state = PTHREAD_CREATE_JOINABLE;
  bool destroyed = false;
};

Attributes* Open(const pthread_attr_t* opaque) {
  Attributes* const attributes = StateIn<Attributes>(const_cast<pthread_attr_t*>(opaque));
  if (attributes->destroyed) Forbid("using attributes that have been destroyed", opaque);
  return attributes;
}

ThreadId Existing(pthread_t handle) {
  const ThreadId thread = ThreadOf(handle);
  if (!Exists(thread)) Forbid("using the handle of a thread that is gone");
  return thread;
}

bool Fits(const char* name) {
  for (size_t length = 0; length <= kLongestName; ++length) {
    if (name[length] == '\0') return true;
  }
  return false;
}

}  // namespace

extern "C" {

int pthread_attr_init(pthread_attr_t* attributes) noexcept {
  *StateIn<Attributes>(attributes) = {};
  return 0;
}

int pthread_attr_destroy(pthread_attr_t* attributes) noexcept {
  Open(attributes)->destroyed = true;
  return 0;
}

int pthread_attr_setdetachstate(pthread_attr_t* attributes, int state) noexcept {
  if (state != PTHREAD_CREATE_JOINABLE && state != PTHREAD_CREATE_DETACHED) return EINVAL;
  Open(attributes)->detach_state = state;
  return 0;
}

int pthread_attr_getdetachstate(const pthread_attr_t* attributes, int* state) noexcept {
  *state = Open(attributes)->detach_state;
  return 0;
}

int pthread_attr_setstacksize(pthread_attr_t* attributes, size_t size) noexcept {
  if (size < kSmallestStack) return EINVAL;
  Open(attributes)->stack_size = size;
  return 0;
}

int pthread_attr_getstacksize(const pthread_attr_t* attributes, size_t* size) noexcept {
  const size_t given = Open(attributes)->stack_size;
  *size = given != 0 ? given : kDefaultStackSize;
  return 0;
}

int pthread_attr_setguardsize(pthread_attr_t* attributes, size_t size) noexcept {
  Open(attributes)->guard_size = size;
  return 0;
}

int pthread_attr_getguardsize(const pthread_attr_t* attributes, size_t* size) noexcept {
  *size = Open(attributes)->guard_size;
  return 0;
}

int pthread_attr_setscope(pthread_attr_t* attributes, int scope) noexcept {
  Open(attributes);
  if (scope == PTHREAD_SCOPE_SYSTEM) return 0;
  return scope == PTHREAD_SCOPE_PROCESS ? ENOTSUP : EINVAL;
}

// What PTHREAD_STACK_MIN expands to.
long __sysconf(int name) noexcept {
  return name == _SC_THREAD_STACK_MIN ? long{kSmallestStack} : sysconf(name);
}

// Nothing that is modelled reads back a name, an affinity or a signal mask.

int pthread_setname_np(pthread_t handle, const char* name) noexcept {
  if (ReplaysFormatOne()) return 0;
  if (!Fits(name)) return ERANGE;
  if (ThreadOf(handle) == Self()) return 0;
  // glibc names another thread through a file, which goes when the thread ends.
  Interact(Operation::kSetName, nullptr);
  return HasEnded(Existing(handle)) ? ENOENT : 0;
}

int prctl(int option, ...) noexcept {
  if (option != PR_SET_NAME) Stop(Verdict::kUnsupported, "prctl(), except to name a thread");
  va_list arguments;
  va_start(arguments, option);
  Fits(va_arg(arguments, const char*));  // Linux reads it, and cuts a long one short.
  va_end(arguments);
  return 0;
}

int pthread_setaffinity_np(pthread_t handle, size_t size, const cpu_set_t* set) noexcept {
  Existing(handle);
  for (size_t index = 0; index < size; ++index) {
    if (reinterpret_cast<const char*>(set)[index] != 0) return 0;
  }
  return EINVAL;
}

int pthread_sigmask(int how, const sigset_t* set, sigset_t* old) noexcept {
  if (set != nullptr && how != SIG_BLOCK && how != SIG_UNBLOCK && how != SIG_SETMASK) return EINVAL;
  if (old != nullptr) *old = {};
  return 0;
}

int sigfillset(sigset_t* set) noexcept {
  *set = {{~0UL}};
  return 0;
}

}  // extern "C"
}  // namespace poolproof::intercept
