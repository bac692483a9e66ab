#ifndef POOLPROOF_CHECKER_MACHINE_FINGERPRINT_H_
#define POOLPROOF_CHECKER_MACHINE_FINGERPRINT_H_

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstddef>
#include <cstdint>

namespace poolproof {

// The fingerprint of a set is the sum of its members', so one member can be replaced on its own.
using Fingerprint = unsigned __int128;

[[gnu::always_inline]] inline Fingerprint FingerprintOf(const void* bytes, size_t size,
                                                        uint64_t seed = 0) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes, size, seed);
  return Fingerprint{hash.high64} << 64 | hash.low64;
}

[[gnu::flatten]] inline Fingerprint FingerprintOfPair(uint64_t first, uint64_t second) {
  const uint64_t pair[] = {first, second};
  return FingerprintOf(pair, sizeof pair);
}

// A quick hash to `bits` bits, for tables in which a collision costs only speed.
constexpr uint32_t Scatter(uint64_t value, int bits) {
  value *= 0x9E3779B97F4A7C15;
  return static_cast<uint32_t>((value ^ value >> 32) * 0xD6E8FEB86659FD93 >> (64 - bits));
}

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_FINGERPRINT_H_
