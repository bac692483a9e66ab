// expect: verified in branch
// expect: verified in switch
// expect: verified in choice
// expect: verified in index
// expect: verified in pointer
// expect: verified in call
// expect: verified in divisor
// expect: verified in size
// expect: verified in length
// expect: verified in real
// expect: verified in bit_field
// expect: verified in printed
// expect: verified in stored
// expect: verified in added
// expect: verified in local
// expect: verified in local_in_loop
// expect: verified in local_members
// expect: verified in local_array
// expect: verified in in_registers
// expect: verified in through_pointer
// expect: verified in copied
// expect: verified in reallocated
// expect: verified in thrown
// expect: verified in other_thread
// expect: verified in mutex
// expect: verified in condition
// expect: verified in handle
// The same uses, with every value set.

#define SET
#include "uses_bug.cc"  // NOLINT(bugprone-suspicious-include)
