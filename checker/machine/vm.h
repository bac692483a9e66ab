// The parts of the machine, as the running program reaches them. Outside this folder, use Machine.

#ifndef POOLPROOF_CHECKER_MACHINE_VM_H_
#define POOLPROOF_CHECKER_MACHINE_VM_H_

#include <cstdint>
#include <string>

#include "checker/machine/address_order.h"
#include "checker/machine/atomics.h"
#include "checker/machine/bounds.h"
#include "checker/machine/checkpoint.h"
#include "checker/machine/clock.h"
#include "checker/machine/dependencies.h"
#include "checker/machine/heap.h"
#include "checker/machine/held_locks.h"
#include "checker/machine/journal.h"
#include "checker/machine/lessons.h"
#include "checker/machine/memory.h"
#include "checker/machine/step.h"
#include "checker/machine/thread_ids.h"
#include "checker/machine/threads.h"

namespace poolproof {

// The program's memory is at fixed addresses, so a process has one machine.
class Vm {
 public:
  // The program may have `heap_limit` bytes allocated at once.
  explicit Vm(uint64_t heap_limit);

  // For the program's hooks, which cannot be handed one.
  static Vm& Get() { return *instance; }

  // As in Machine.
  void Restart(const Rules& new_rules, bool for_replay);
  void Run(Runnable runnable, Chooser& chooser);
  Checkpoint Save() const { return {journal.mark(), memory.mark(), atomics.histories}; }
  void Restore(const Checkpoint& checkpoint);
  Fingerprint fingerprint() const {
    return memory.fingerprint() + threads.fingerprint() + clock.fingerprint() +
           atomics.histories.fingerprint() + heap.fingerprint() + address_order.fingerprint() +
           thread_ids.fingerprint() + held_locks.fingerprint() + locals.fingerprint();
  }

  // The rest is for the running thread to call.

  // Lets the machine know of an access, or fails if the program may not make it.
  [[gnu::always_inline]] void Access(Effect::Kind kind, Address address, uint64_t size,
                                     Accessor accessor) {
    const bool writes = (kind & Effect::kWrite) != 0;
    if (!InArena(address)) {
      return writes ? CheckWriteOutsideArena(address) : CheckReadOutsideArena(address, size);
    }
    if (!(writes ? memory.Write(address, size, accessor) : memory.Read(address, size, accessor))) {
      FailOnAccess(kind, address, size);
    }
    step.effects.Add(kind, address, size);
  }
  void CheckExists(Effect::Kind kind, Address address, uint64_t size);
  // Checks a primitive's state, and keeps it in the fingerprint.
  void KeepAlive(Address address, uint64_t size);
  std::string ReadString(const char* text);

  void CreateObject(Address address, uint64_t size, Site site);
  void DestroyObject(Address address, uint64_t size);
  Address Allocate(uint64_t size, uint64_t alignment);
  void Free(Address block);
  Slot Spawn(kernel::ThreadBody body, void* function, void* data, uint64_t kind);

  // Threads::Await, for an operation that the program is about to do.
  void Await(Mover mover, const Pending& pending) {
    threads.Await(mover, pending);
    atomics.Interact(pending);
  }

  std::string argument;  // The program's argv[1], unless it is empty.
  Rules rules;
  Step step;
  Journal journal;
  Lessons lessons;
  Dependencies& dependencies = *ReserveShared<Dependencies>();
  HeldLocks held_locks{journal};
  LocalPlaces locals{*this};
  Clock clock{rules, journal, lessons, step};
  Heap heap;
  AddressOrder address_order{journal, heap, step};
  Memory memory{lessons, heap, clock};
  Threads threads{rules, journal, memory, clock, step};
  ThreadIds thread_ids{rules, journal, threads, step};
  Atomics atomics{rules, lessons, memory, threads, step};

 private:
  static inline Vm* instance = nullptr;

  void BeginStep();
  void EndStep();
  Address Place(uint64_t size, uint64_t alignment);
  void Initialise(const Variable& variable, Address address);
  [[noreturn]] void FailOnAccess(Effect::Kind kind, Address address, uint64_t size);
  void CheckWriteOutsideArena(Address address);

  const uint64_t heap_limit_;
  const Checkpoint empty_ = Save();
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_VM_H_
