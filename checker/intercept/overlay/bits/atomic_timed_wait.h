// Stands in for libstdc++'s header of this name, which only a semaphore that is never used needs.

#include <bits/atomic_wait.h>
#include <bits/chrono.h>
#include <bits/this_thread_sleep.h>
#include <sys/time.h>
#include <unistd.h>
