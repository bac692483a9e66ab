// The few operations from which checker/intercept builds every primitive.
//
// A primitive keeps its state in the program's memory, where it is saved and compared like any
// other, and calls these to say where threads may switch, block and synchronise.

#ifndef POOLPROOF_CHECKER_ABI_KERNEL_H_
#define POOLPROOF_CHECKER_ABI_KERNEL_H_

#include <cstddef>
#include <cstdint>

#include "checker/abi/layout.h"
#include "checker/abi/operation.h"
#include "checker/abi/rules.h"
#include "checker/abi/verdict.h"

namespace poolproof::kernel {

// `object` is what the message is about, if anything.
[[noreturn]] void Stop(Verdict verdict, const char* message, const void* object = nullptr) noexcept;

// Returns each of 0 to `count` - 1. Make 0 the ordinary outcome.
uint32_t Choose(uint32_t count) noexcept;

bool Uses(Reduction reduction) noexcept;

// While it does, a primitive must make just the operations and choices that it made in that format.
bool ReplaysFormatOne() noexcept;

// Time, in nanoseconds. Every clock reads the same. Each value may be a handle: see times.h.
using Instant = int64_t;
inline constexpr Instant kNoWait = -1;
inline constexpr Instant kForever = INT64_MAX;
Instant ReadClock() noexcept;
Instant ReadClockForWait() noexcept;  // The standard library only sets and tests a deadline.
Instant After(int64_t nanoseconds) noexcept;
void SleepUntil(Instant deadline) noexcept;

// A primitive's own state. These race with plain accesses, such as its destruction, but not with
// each other, and they order nothing.
uint64_t PeekBytes(const void* address, size_t size) noexcept;
void PokeBytes(void* address, size_t size, uint64_t value) noexcept;

template <typename T>
T Peek(const T* address) {
  return (T)PeekBytes(static_cast<const void*>(address), sizeof(T));  // NOLINT(*sizeof*)
}

template <typename T, typename Value>
void Poke(T* address, Value value) {
  PokeBytes(static_cast<void*>(address), sizeof(T), (uint64_t)value);  // NOLINT(*sizeof*)
}

// Whatever precedes a Release happens before whatever follows a later Acquire of that address.
void Acquire(const void* object) noexcept;
void Release(const void* object) noexcept;

// Precedes an operation that affects no other thread.
void Local(Operation operation) noexcept;

// Precedes an operation whose order against other threads' operations matters.
void Interact(Operation operation, const void* object) noexcept;

// Precedes taking a resource: waits until `*word` has none of `busy_bits`, and Acquires `word`.
// False on a timeout.
bool Take(Operation operation, const uint32_t* word, uint32_t busy_bits, Instant deadline) noexcept;

// Follows a Take that leaves some of the resource for others, so that they get a turn.
void Share() noexcept;

// Precedes giving back a resource that threads Take.
void Give(Operation operation, const uint32_t* word) noexcept;

// Precedes a change to `*word` that matters only to a thread that would Take it without waiting.
void Change(Operation operation, const uint32_t* word) noexcept;

// A flag goes from 0 to 1 once, and raising it happens before seeing it. False on a timeout.
void RaiseFlag(Operation operation, uint32_t* flag) noexcept;
bool AwaitFlag(Operation operation, const uint32_t* flag, Instant deadline) noexcept;

// The standard forbids more of its mutexes than POSIX does of pthread locks.
enum class LockRules : uint16_t { kPosix, kStandard };
enum class Holding : uint16_t { kNot, kMutex, kShared, kExclusive };

// Store the thread's id, or 0, in `*word`. The second also Releases it.
void OwnMutex(uint32_t* word, LockRules rules) noexcept;
void DisownMutex(uint32_t* word) noexcept;

// For a lock that several threads can hold. Ending the life of any held lock is a misuse.
void BeginHolding(const void* lock, Holding holding, LockRules rules) noexcept;
void EndHolding(const void* lock) noexcept;
Holding HoldingOf(const void* lock) noexcept;
bool IsHeld(const void* lock) noexcept;

// As a thread ends, its POSIX locks stay held for good, and to hold any other is a misuse.
void AbandonLocks() noexcept;

// The `busy_bits` of all the threads that wait to Take `word`.
uint32_t AwaitedBits(const uint32_t* word) noexcept;

// Says that it matters just when a Give, Change or Wake of `word` happens.
void Watch(const void* word) noexcept;

// A count that the real library keeps in an atomic. Adding is part of the operation before it, and
// returns the sum. Reading is an operation, a relaxed load, and Watches the count.
uint32_t AddToCount(uint32_t* count, int32_t change, MemoryOrder order) noexcept;
uint32_t ReadCount(Operation operation, const uint32_t* count) noexcept;

// Waits for a Wake of `channel`, the deadline or a spurious wake-up, and then until `*lock`, if
// there is one, is 0, and Acquires it. False on a timeout. Must follow an Interact directly.
bool Sleep(const void* channel, const uint32_t* lock, Instant deadline) noexcept;

// Wakes any `count` of the threads that Sleep on `channel`, and returns how many it woke.
inline constexpr uint32_t kEveryone = UINT32_MAX;
uint32_t Wake(Operation operation, const void* channel, uint32_t count) noexcept;
bool HasSleepers(const void* channel) noexcept;
bool HasSleeperWithAnotherLock(const void* channel, const uint32_t* lock) noexcept;

// Whether the thread's last atomic load read a store other than the newest.
bool LastLoadWasStale() noexcept;

// Threads are numbered from 1, and those of one `kind`, which is the function that does their work,
// side by side. `body` ends with ExitThread.
using ThreadId = uint32_t;
using ThreadBody = void (*)(void* function, void* argument);
ThreadId Spawn(ThreadBody body, void* function, void* argument, const void* kind) noexcept;
// Follows Spawn, with no operation between. What the parent did until then precedes the child.
inline constexpr size_t kDefaultStackSize = size_t{8} << 20;
void Launch(ThreadId child, size_t stack_size) noexcept;
ThreadId Self() noexcept;
bool Exists(ThreadId thread) noexcept;
bool HasEnded(ThreadId thread) noexcept;
bool IsJoinable(uint64_t thread) noexcept;
void* Join(ThreadId thread) noexcept;
void Detach(ThreadId thread) noexcept;
[[noreturn]] void ExitThread(void* result) noexcept;
[[noreturn]] void ExitProgram() noexcept;

// The id that the program knows a thread by, and back. The second gives 0 if there is none.
uint64_t PublicIdOf(ThreadId thread) noexcept;
ThreadId ThreadWithPublicId(uint64_t id) noexcept;
uint32_t CountCores() noexcept;

// Null if no machine could grant the request.
void* Allocate(size_t size, size_t alignment) noexcept;
void Free(void* block) noexcept;
size_t BlockSize(const void* block) noexcept;

// Moves the end of the part of a block that the program may use.
void MoveEnd(const void* old_end, const void* new_end) noexcept;

// Whether a node of a std::list, or of a std::map or std::set, is the one at end().
bool IsEndOfList(const void* node) noexcept;
bool IsEndOfTree(const void* node) noexcept;

// The handlers around the call that is `depth` frames up, or null above the last frame.
const Handler* HandlersAt(uint32_t depth) noexcept;

// Whether a handler of `type` catches `object`, and what it then receives.
struct Catch {
  uint64_t catches;
  void* adjusted;
};
Catch Catches(const void* type, const void* thrown_type, void* object) noexcept;

}  // namespace poolproof::kernel

#endif  // POOLPROOF_CHECKER_ABI_KERNEL_H_
