// Found before libstdc++'s header of this name. A program's own unique() may read a stale count.
// The overlay of <future> gives the library's calls, which cannot tell, a cheaper one.

#include <bits/allocated_ptr.h>
#include <bits/stand_ins.h>
#include <bits/unique_ptr.h>

// This makes two members of the header's one.
#define unique()                                                        \
  unique() const noexcept { return poolproof_is_unique(&_M_refcount); } \
  bool _M_is_only_owner()
#include_next <bits/shared_ptr_base.h>
#undef unique
