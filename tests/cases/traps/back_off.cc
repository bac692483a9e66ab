// expect: verified with -DON_FAILURE= -DAFTER= -DTHREADS=5
// expect: assertion with -DON_FAILURE= -DAFTER=assert(tries==0) -DTHREADS=2
// expect: assertion with -DON_FAILURE= -DAFTER=assert(tries!=2) -DTHREADS=2
// expect: assertion with -DON_FAILURE=assert(tries<2) -DAFTER= -DTHREADS=2
// expect: data-race with -DON_FAILURE=++count -DAFTER= -DTHREADS=2
// expect: data-race with -DON_FAILURE=assert(count>=0) -DAFTER= -DTHREADS=2
// expect: data-race|misuse with -DON_FAILURE=if(tries==2)return -DAFTER= -DTHREADS=2
// expect: data-race|misuse with -DON_FAILURE= -DAFTER= -DTHREADS=2 -DLAST=other
// options: --time-limit 60
// Trying a mutex before locking it is just a lock, and is searched as one: 1,000 tries in each of
// five threads could not be searched otherwise. That must not hide a failed try that leaves a
// trace.

#include <cassert>
#include <mutex>
#include <thread>

#ifndef LAST
#define LAST mutex
#endif

constexpr int kTries = THREADS > 2 ? 1000 : 4;

std::mutex mutex;
std::mutex other;
int count = 0;

void Lock() {
  int tries = 0;
  for (; !mutex.try_lock(); ++tries) {
    ON_FAILURE;
    std::this_thread::yield();
    if (tries == kTries) {
      LAST.lock();
      break;
    }
  }
  AFTER;
}

int main() {
  std::jthread threads[THREADS];
  for (std::jthread& thread : threads) {
    thread = std::jthread([] {
      Lock();
      ++count;
      mutex.unlock();
    });
  }
}
