// What instrumented code and the machine that runs it agree on: addresses, frames and tables.

#ifndef POOLPROOF_CHECKER_ABI_LAYOUT_H_
#define POOLPROOF_CHECKER_ABI_LAYOUT_H_

#include <cstdint>

namespace poolproof {

using Address = uint64_t;

// All the memory that a program can change lies in one arena, at the same place in every run.
inline constexpr Address kArenaStart = Address{1} << 44;
inline constexpr uint64_t kArenaSize = uint64_t{1} << 43;
inline constexpr Address kGlobalsStart = kArenaStart;
inline constexpr Address kStacksStart = kArenaStart + (uint64_t{1} << 32);
inline constexpr Address kPlacesStart = kArenaStart + (uint64_t{1} << 39);
inline constexpr Address kHeapStart = kArenaStart + (uint64_t{1} << 40);

// The local variables whose address may be kept have places apart from their thread's stack.
inline constexpr uint64_t kPlacesOfThread = uint64_t{1} << 31;
inline constexpr uint64_t kLargestPlace = uint64_t{1} << 19;
constexpr Address PlacesOf(uint32_t slot) { return kPlacesStart + slot * kPlacesOfThread; }

// A program may keep a tag in the 16 bits that no address uses.
constexpr Address Untagged(uint64_t pointer) { return pointer << 16 >> 16; }

// Objects are this far apart at least, so that an access just past one is seen to be wrong.
inline constexpr uint64_t kRedZone = 8;

// The executable lies below this address, and shared libraries above it.
inline constexpr Address kProgramTextEnd = Address{1} << 32;

constexpr bool InArena(Address address) { return address - kArenaStart < kArenaSize; }

// Precedes the code of each of the program's functions. Unlike the function's address, it is the
// same however the model is linked.
using FunctionKey = uint64_t;

// Numbers an instruction of the program. The debug table gives its source line.
using Site = uint32_t;

// One running function. Its values that outlive the call it is making follow it in memory.
struct Frame {
  const Frame* caller;
  uint32_t context;  // A hash of the call sites that led here.
  Site site;         // The call it is making.
  uint64_t value_count;

  const uint64_t* values() const { return reinterpret_cast<const uint64_t*>(this + 1); }
};

// A global variable. The address of a thread-local one is an offset in its thread's stack.
struct Variable {
  Address address;
  uint64_t size;
  const void* initial_value;  // Null for zeros.
  uint64_t site;
};

// A constant. Those lie outside the arena, each with a gap after it.
struct Extent {
  Address address;
  uint64_t size;
};
inline constexpr uint64_t kGapAfterConstant = 64;

// One `catch`, in a list that ends with selector 0. A null type catches everything.
struct Handler {
  const void* type;
  int64_t selector;
};

// Whose code an instruction is: the user's, the standard library's, or std::thread's constructor's.
enum class Origin : uint8_t { kUser, kLibrary, kThreadStart };

// The tables that the instrumenter adds to a program, as `poolproof_program`.
struct Program {
  const Variable* globals;
  uint64_t global_count;
  const Variable* thread_locals;
  uint64_t thread_local_count;
  const Handler* const* handlers;  // By site. Null where a call is in no `try`.
  const Origin* origins;           // By site.
  uint8_t* covered;                // By basic block of the user's code: whether it has run.
  uint64_t block_count;
  uint64_t is_optimised;
  const char* debug_table;  // JSON: see checker/instrument/debug_table.h.
};

enum class MemoryOrder : uint32_t { kRelaxed, kAcquire, kRelease, kAcquireRelease, kSequential };

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_ABI_LAYOUT_H_
