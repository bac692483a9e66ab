// expect: unsupported
// says: rand
// The C library's generator keeps state that the checker does not control.

#include <cassert>
#include <cstdlib>

int main() { assert(std::rand() != 12345); }
