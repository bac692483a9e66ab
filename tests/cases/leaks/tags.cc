// expect: verified in high-bits
// expect: verified in low-bits
// expect: verified in shifted
// expect: verified in packed-field
// expect: leak in tag-alone
// expect: leak in packed-field-cleared
// expect: leak in overwritten-atomic
// A pointer with a tag still reaches its block, until it is overwritten.

#include <atomic>
#include <cstdint>
#include <string_view>
#include <thread>

struct [[gnu::packed]] Packed {
  char kind;
  int* block;
};
struct Node {
  uint64_t next;
};

uint64_t word = 0;
Packed packed = {};
std::atomic<int*> latest = nullptr;

uint64_t NewNode(uint64_t next) { return reinterpret_cast<uint64_t>(new Node{next}); }
uint64_t Tagged(uint64_t address) { return address | uint64_t{0xBEEF} << 48; }

void HighBits() { word = Tagged(NewNode(Tagged(NewNode(0)))); }

void LowBits() { word = NewNode(0) | 7; }

void Shifted() { word = NewNode(0) << 16 | 0xBEEF; }

void PackedField() { packed.block = new int; }

void TagAlone() {
  word = Tagged(NewNode(0));
  word &= uint64_t{0xFFFF} << 48;
}

void PackedFieldCleared() {
  packed.block = new int;
  packed.block = nullptr;
}

void OverwrittenAtomic() {
  const std::jthread reader([] { (void)latest.load(std::memory_order_relaxed); });
  latest.store(new int, std::memory_order_relaxed);
  latest.store(nullptr, std::memory_order_relaxed);
}

int main(int, char** arguments) {
  const std::string_view scenario = arguments[1];
  if (scenario == "high-bits") HighBits();
  if (scenario == "low-bits") LowBits();
  if (scenario == "shifted") Shifted();
  if (scenario == "packed-field") PackedField();
  if (scenario == "tag-alone") TagAlone();
  if (scenario == "packed-field-cleared") PackedFieldCleared();
  if (scenario == "overwritten-atomic") OverwrittenAtomic();
}
