// What the program can ask about its threads and the machine that it runs on.

#include <pthread.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <thread>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {

pthread_t HandleOf(ThreadId thread) { return PublicIdOf(thread); }
ThreadId ThreadOf(pthread_t handle) { return ThreadWithPublicId(handle); }

extern "C" {

pthread_t pthread_self() noexcept { return HandleOf(Self()); }

pid_t gettid() noexcept {
  constexpr pthread_t kPrimeBelowLargestPid = 4'194'301;
  return static_cast<pid_t>(pthread_self() % kPrimeBelowLargestPid);
}

int get_nprocs() noexcept { return static_cast<int>(CountCores()); }
int get_nprocs_conf() noexcept { return get_nprocs(); }

long sysconf(int name) noexcept {
  if (name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF) return get_nprocs();
  Stop(Verdict::kUnsupported, "sysconf() other than for the number of processors");
}

}  // extern "C"
}  // namespace poolproof::intercept

unsigned std::thread::hardware_concurrency() noexcept { return get_nprocs(); }
