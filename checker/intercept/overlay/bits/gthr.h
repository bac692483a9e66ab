// Found before libstdc++'s header of this name, to mark the pthread mutexes inside the standard's.

#ifndef POOLPROOF_CHECKER_INTERCEPT_OVERLAY_BITS_GTHR_H_
#define POOLPROOF_CHECKER_INTERCEPT_OVERLAY_BITS_GTHR_H_

#include_next <bits/gthr.h>
#include <bits/stand_ins.h>

#define POOLPROOF_STANDARD_MUTEX(kind)                            \
  {                                                               \
    {                                                             \
      __PTHREAD_MUTEX_INITIALIZER(kind | POOLPROOF_STANDARD_LOCK) \
    }                                                             \
  }

#undef __GTHREAD_MUTEX_INIT
#define __GTHREAD_MUTEX_INIT POOLPROOF_STANDARD_MUTEX(PTHREAD_MUTEX_TIMED_NP)
#undef __GTHREAD_RECURSIVE_MUTEX_INIT
#define __GTHREAD_RECURSIVE_MUTEX_INIT POOLPROOF_STANDARD_MUTEX(PTHREAD_MUTEX_RECURSIVE_NP)

#endif  // POOLPROOF_CHECKER_INTERCEPT_OVERLAY_BITS_GTHR_H_
