#include "stress/racy_library.h"

namespace poolproof::stress {

void IncrementWithoutLock(int& counter) { ++counter; }

}  // namespace poolproof::stress
