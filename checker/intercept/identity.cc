// What the program can ask about its threads and the machine that it runs on.

#include <pthread.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <thread>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {

// What the program is told, so that a verdict does not depend on the machine that gave it.
constexpr int kProcessors = 2;

pthread_t HandleOf(ThreadId thread) { return thread; }
ThreadId ThreadOf(pthread_t handle) { return handle > UINT32_MAX ? 0 : handle; }

extern "C" {

pthread_t pthread_self() noexcept { return Self(); }
pid_t gettid() noexcept { return static_cast<pid_t>(Self()); }

int get_nprocs() noexcept { return kProcessors; }

long sysconf(int name) noexcept {
  if (name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF) return kProcessors;
  Stop(Verdict::kUnsupported, "sysconf() other than for the number of processors");
}

}  // extern "C"
}  // namespace poolproof::intercept

unsigned std::thread::hardware_concurrency() noexcept { return get_nprocs(); }
