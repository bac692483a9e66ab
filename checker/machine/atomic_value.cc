#include "checker/machine/atomic_value.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <vector>

#include "checker/machine/fingerprint.h"

namespace poolproof {
namespace {

// A fingerprint always stands for the same bytes, so no step has to be undone here.
std::vector<uint64_t>& WordsOf(AtomicValue large) {
  static std::map<AtomicValue, std::vector<uint64_t>> all;
  return all[large];
}

}  // namespace

AtomicValue ValueAt(Address address, uint32_t size) {
  const auto* const bytes = reinterpret_cast<const void*>(address);
  AtomicValue value = 0;
  if (size <= sizeof value) {
    std::memcpy(&value, bytes, size);
    return value;
  }
  value = FingerprintOf(bytes, size);
  std::vector<uint64_t>& words = WordsOf(value);
  words.resize((size + sizeof(uint64_t) - 1) / sizeof(uint64_t));
  std::memcpy(words.data(), bytes, size);
  return value;
}

void PutValue(Address address, uint32_t size, AtomicValue value) {
  const void* bytes = &value;
  if (size > sizeof value) bytes = WordsOf(value).data();
  std::memcpy(reinterpret_cast<void*>(address), bytes, size);
}

bool HoldsPointerInto(AtomicValue value, uint32_t size, Address start, uint64_t length) {
  const auto points = [=](uint64_t word) { return word - start < length; };
  if (size > sizeof value) return std::ranges::any_of(WordsOf(value), points);
  return points(static_cast<uint64_t>(value)) || points(static_cast<uint64_t>(value >> 64));
}

}  // namespace poolproof
