// Found before libstdc++'s header of this name. It unlocks an atomic shared_ptr with a relaxed
// store, which races where the standard says nothing does. That is no fault of the program.

#include <bits/atomic_base.h>

#define memory_order_relaxed memory_order_seq_cst
#include_next <bits/shared_ptr_atomic.h>
#undef memory_order_relaxed
