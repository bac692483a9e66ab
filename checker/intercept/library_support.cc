// The compiled functions beneath dynamic_cast, hashing and getenv.

#include <cstddef>
#include <unordered_map>
#include <utility>

#include "checker/intercept/library.h"

using namespace poolproof::intercept;
using Policy = std::__detail::_Prime_rehash_policy;

void* CompiledCast(const void* object, const void* from, const void* to, ptrdiff_t hint) noexcept
    POOLPROOF_COMPILED(__dynamic_cast);
char* CompiledVariable(const char* name) noexcept POOLPROOF_COMPILED(getenv);
size_t CompiledHash(const void* bytes, size_t size, size_t seed) noexcept
    POOLPROOF_COMPILED(_ZSt11_Hash_bytesPKvmm);
size_t CompiledBuckets(const Policy* policy, size_t least) noexcept
    POOLPROOF_COMPILED(_ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEm);
std::pair<bool, size_t> CompiledGrowth(const Policy* policy, size_t buckets, size_t size,
                                       size_t added) noexcept
    POOLPROOF_COMPILED(_ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm);

namespace {

void TouchToUpdate(const Policy* policy) {
  TouchToRead(&policy->_M_max_load_factor, sizeof policy->_M_max_load_factor);
  TouchToRead(&policy->_M_next_resize, sizeof policy->_M_next_resize);
  TouchToWrite(&policy->_M_next_resize, sizeof policy->_M_next_resize);
}

}  // namespace

// It reads the pointers to virtual tables. That of the whole object settles all the others.
extern "C" void* __dynamic_cast(const void* object, const void* from, const void* to,
                                ptrdiff_t hint) {
  constexpr int kOffsetToWhole = -2;
  const ptrdiff_t* const table = *static_cast<const ptrdiff_t* const*>(object);
  TouchToRead(static_cast<const char*>(object) + table[kOffsetToWhole], sizeof(void*));
  return CompiledCast(object, from, to, hint);
}

extern "C" char* getenv(const char* name) noexcept {
  TouchString(name);
  return CompiledVariable(name);
}

size_t std::_Hash_bytes(const void* bytes, size_t size, size_t seed) {
  TouchToRead(bytes, size);
  return CompiledHash(bytes, size, seed);
}

size_t Policy::_M_next_bkt(size_t least) const {
  TouchToUpdate(this);
  return CompiledBuckets(this, least);
}

std::pair<bool, size_t> Policy::_M_need_rehash(size_t buckets, size_t size, size_t added) const {
  TouchToUpdate(this);
  return CompiledGrowth(this, buckets, size, added);
}
