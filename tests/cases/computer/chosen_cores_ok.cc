// expect: verified
// options: --cores 2,6
// says: core counts exhausted: 2, 6)
// The user's counts take the place of the usual ones.

#include <cassert>
#include <thread>

int main() { assert(std::thread::hardware_concurrency() % 2 == 0); }
