// Runs the instrumented program one step at a time, and can return to any earlier state.

#ifndef POOLPROOF_CHECKER_MACHINE_MACHINE_H_
#define POOLPROOF_CHECKER_MACHINE_MACHINE_H_

#include <cstdint>
#include <string>

#include "checker/machine/atomics.h"
#include "checker/machine/clock.h"
#include "checker/machine/heap.h"
#include "checker/machine/held_locks.h"
#include "checker/machine/journal.h"
#include "checker/machine/lessons.h"
#include "checker/machine/library_calls.h"
#include "checker/machine/memory.h"
#include "checker/machine/step.h"
#include "checker/machine/threads.h"

namespace poolproof {

// The program's memory is at fixed addresses, so a process has one machine.
class Machine {
 public:
  struct Checkpoint {
    size_t journal;
    Memory::Mark memory;
    StoreHistories histories;
  };

  // The program may have `heap_limit` bytes allocated at once.
  explicit Machine(uint64_t heap_limit);

  // For the program's hooks, which cannot be handed one.
  static Machine& Get() { return *instance; }
  static bool Exists() { return instance != nullptr; }

  // Goes back to before the program started. With `reduce` off, each operation is a step and no
  // guess is made. Changing it forgets all lessons.
  void Restart(bool reduce);

  // Runs one of threads.FindRunnable(), and leaves what happened in `step`. After a step that
  // failed or ended the program, only Restore and Restart may follow.
  void Run(Runnable runnable, Chooser& chooser);

  Checkpoint Save() const { return {journal.mark(), memory.mark(), atomics.histories}; }
  void Restore(const Checkpoint& checkpoint);

  // Equal for two states only if they have the same futures, given that no guess is wrong.
  Fingerprint fingerprint() const {
    return memory.fingerprint() + threads.fingerprint() + clock.fingerprint() +
           atomics.histories.fingerprint();
  }

  // The rest is for the running thread to call.

  // Lets the machine know of an access, or fails if the program may not make it.
  [[gnu::always_inline]] void Access(Effect::Kind kind, Address address, uint64_t size,
                                     Accessor accessor) {
    const bool writes = (kind & Effect::kWrite) != 0;
    if (!InArena(address)) {
      if (writes) CheckWriteOutsideArena(address);
      return;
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
  Address Allocate(uint64_t size, uint64_t alignment, bool keep_alive);
  void Free(Address block);
  Slot Spawn(kernel::ThreadBody body, void* function, void* data, uint64_t kind);

  // Threads::Await, for an operation that the program is about to do.
  void Await(Mover mover, const Pending& pending) {
    if (library_calls.active()) FailInLibraryCall();
    threads.Await(mover, pending);
  }

  std::string argument;  // The program's argv[1], unless it is empty.
  Step step;
  Journal journal;
  Lessons lessons;
  HeldLocks held_locks{journal};
  Clock clock{journal};
  Heap heap;
  Memory memory{lessons, heap, clock};
  Threads threads{journal, memory, clock, step};
  Atomics atomics{lessons, memory, threads, step};
  LibraryCalls library_calls{memory, step};

 private:
  static inline Machine* instance = nullptr;

  void BeginStep();
  void EndStep();
  void Initialise(const Variable& variable, Address address);
  [[noreturn]] void FailOnAccess(Effect::Kind kind, Address address, uint64_t size);
  [[noreturn]] void FailInLibraryCall();
  void CheckWriteOutsideArena(Address address);

  const uint64_t heap_limit_;
  const Checkpoint empty_ = Save();
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_MACHINE_H_
