// Every function and variable of the machine that the instrumenter makes a program use.
//
// The machine defines them against these declarations, and the instrumenter takes their types from
// here, so the two cannot disagree. An Address parameter also takes a pointer.

#ifndef POOLPROOF_CHECKER_ABI_HOOKS_H_
#define POOLPROOF_CHECKER_ABI_HOOKS_H_

#include <cstdint>

#include "checker/abi/layout.h"
#include "checker/abi/rules.h"
#include "checker/abi/unset.h"
#include "checker/abi/verdict.h"

namespace poolproof {

using AtomicValue = unsigned __int128;

extern "C" {

// Defined by the program.
extern const uint32_t poolproof_reads_clock;  // In its own code.
extern const Program poolproof_program;
extern const Extent* const poolproof_constants;
extern const uint64_t poolproof_constant_count;
void poolproof_start(void* unused_function, void* argument);
// Called at each landing pad that has handlers. Returns the selector of the one that catches.
int poolproof_select(void* flight, const Handler* handlers) noexcept;

// The running thread's registers, which instrumented code reads and writes directly.
extern const Frame* poolproof_frame;
extern Address poolproof_stack_top;
extern Address poolproof_thread_locals;
extern void* poolproof_exception;  // Not null while unwinding.
extern int64_t poolproof_fuel;     // Loop iterations left before poolproof_refuel is called.
extern Reductions poolproof_reductions;
extern PassedShadow poolproof_passed_shadows[kPassedShadows];

// Memory. The program does a read or write itself, after the call. A read is of 1 to 8 bytes
// and returns their shadow; a longer write has none.
uint64_t poolproof_read(Address address, uint64_t size, Site site, Purpose purpose);
void poolproof_write(Address address, uint64_t size, Site site, uint64_t shadow, Address source);
void poolproof_copy(Address to, Address from, uint64_t size, Site site);
void poolproof_create(Address address, uint64_t size, Site site);
void poolproof_destroy(Address address, uint64_t size, Site site);
void poolproof_end(Address address, uint64_t size, Site site);  // A destructor is done with them.
void poolproof_check_set(uint64_t shadow, Address source, Site site, Purpose purpose);
// Returns the shadow of the atomic's first 8 bytes.
uint64_t poolproof_check_atomic(Address address, uint32_t size, Site site, Purpose purpose);

// Lifetimes and bounds. A variable is named by a site.
void* poolproof_begin_local(Site variable, uint64_t size, uint64_t alignment);
void poolproof_end_local(Site variable, Site site);
void poolproof_end_locals(Site site);  // Those of the frame that are still alive.
void poolproof_check_offset(Address base, Address address, Site site);
void poolproof_fail(Verdict verdict, const char* message);

// Atomics.
AtomicValue poolproof_atomic_load(Address address, uint32_t size, MemoryOrder order);
void poolproof_atomic_store(Address address, uint32_t size, MemoryOrder order, AtomicValue value);
AtomicValue poolproof_atomic_begin_update(Address address, uint32_t size, MemoryOrder order);
// In place of that, for a relaxed addition or subtraction whose result is unused.
AtomicValue poolproof_atomic_begin_count(Address address, uint32_t size, MemoryOrder order);
void poolproof_atomic_end_update(Address address, uint32_t size, MemoryOrder order,
                                 AtomicValue value);
uint32_t poolproof_atomic_compare_exchange(AtomicValue expected, AtomicValue desired,
                                           Address address, uint32_t size, MemoryOrder success,
                                           MemoryOrder failure, uint32_t weak);
AtomicValue poolproof_atomic_compared();  // What the last compare-exchange read.
void poolproof_atomic_fence(MemoryOrder order);
// For an atomic of any size, with its operands in memory. With no `old` the first is a store, and
// with no `desired` a load.
void poolproof_atomic_move(Address address, uint32_t size, MemoryOrder order, Address desired,
                           Address old);
uint32_t poolproof_atomic_move_if_equal(Address address, uint32_t size, MemoryOrder success,
                                        MemoryOrder failure, Address desired, Address expected);
// Load buffering. `id` numbers a store or update, which may be made before a load that precedes it.
uint32_t poolproof_atomic_offer(uint32_t id, Address loaded);
void poolproof_atomic_require(uint32_t holds);  // Otherwise the offer is void.
void poolproof_store_early(uint32_t id, Address address, uint32_t size, AtomicValue value);
AtomicValue poolproof_begin_early_update(uint32_t id, Address address, uint32_t size);
void poolproof_atomic_reach(uint32_t id, Address address);  // Precedes it in its own place.

// Addresses and thread ids. The order is below, at or above 0.
void poolproof_match_addresses(Address left, Address right);
int32_t poolproof_order_addresses(Address left, Address right);
void poolproof_address_as_number(Address address);
void poolproof_read_thread_id();
void poolproof_compute_with_id();

// Does a Calculation of abi/times.h, one of whose operands looks like a handle.
uint64_t poolproof_calculate(uint64_t what, uint64_t left, uint64_t right);

// Code without source.
void poolproof_unsupported(const char* what);
void poolproof_missing_function(const char* name);

// Control.
void poolproof_refuel();

}  // extern "C"
}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_ABI_HOOKS_H_
