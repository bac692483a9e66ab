// A deliberate data race, compiled apart from the test that calls it.

#ifndef POOLPROOF_STRESS_RACY_LIBRARY_H_
#define POOLPROOF_STRESS_RACY_LIBRARY_H_

namespace poolproof::stress {

void IncrementWithoutLock(int& counter);

}  // namespace poolproof::stress

#endif  // POOLPROOF_STRESS_RACY_LIBRARY_H_
