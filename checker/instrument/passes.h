// The changes that make a program runnable by the machine, in the order they are made.

#ifndef POOLPROOF_CHECKER_INSTRUMENT_PASSES_H_
#define POOLPROOF_CHECKER_INSTRUMENT_PASSES_H_

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include <vector>

#include "checker/instrument/hooks.h"
#include "checker/instrument/tables.h"

namespace poolproof::instrument {

// Defines the two functions through which checker/intercept/process.cc starts the program.
void DefineEntryPoints(llvm::Module& module);

// Tells the stand-ins whether the program calls pthread_exit, and if so lets it unwind any
// function.
void PrepareForPthreadExit(llvm::Module& module);

// If the program sets a stack size, makes each call take room even if it has no variable in memory.
bool SetsStackSize(const llvm::Module& module);
void ChargeStackForCalls(llvm::Module& module);

// Adds the preconditions that libstdc++ does not assert, before the stand-ins are linked in.
void AddPreconditions(llvm::Module& module);

// Makes each of libstdc++'s assertions a `misuse`, in words that name the call.
void LowerLibraryAssertions(llvm::Module& module);

// These come before and after the stand-ins are linked. The first tells them what they need to know
// of the program, and the second constructs those of their objects that it uses, such as std::cout.
void PrepareForLibrary(llvm::Module& module);
void BuildLibraryObjects(llvm::Module& module);

// Splits each coroutine into ordinary functions, with its frame on the heap.
void LowerCoroutines(llvm::Module& module);

// Counts which blocks of the user's code run.
void AddCoverage(llvm::Module& module, Tables& tables);

// Tells the machine where the program reads a thread's id, and prepares for WatchAddresses.
void MarkIdentities(llvm::Module& module);

// Replaces atomic instructions by calls to the machine.
void LowerAtomics(llvm::Module& module);

// Makes each use of something that is neither modelled nor harmless stop as `unsupported`.
void GuardExternals(llvm::Module& module);

// Tells the standard library's readings of the clock from the user's.
void FindClockReadings(llvm::Module& module);

// Prepares for MergeBackOff, which must find certain calls after Simplify.
void KeepBackOffVisible(llvm::Module& module);

// Say where a local variable starts unset, and where a destructor ends an object's bytes.
void MarkLocals(llvm::Module& module);
void MarkDestructors(llvm::Module& module);

// Inlines, and keeps variables in registers, without removing an access that could race.
// Unless `optimise`, it does only what the later passes need.
void Simplify(llvm::Module& module, bool optimise);

// Replaces "try the mutex a few times, then lock it" by the lock alone.
void MergeBackOff(llvm::Module& module);

// Lets a relaxed store be made before the atomic loads that it does not depend on.
void OfferEarlyStores(llvm::Module& module);
// Only optimised code shows those, so a program that has any is always optimised.
bool HasEarlyStoresIfOptimised(const llvm::Module& module);

// Tells the machine where the program compares addresses, or turns one into a number.
void WatchAddresses(llvm::Module& module);

// Turns the checks for undefined behaviour, which Simplify leaves as marks, into branches.
void LowerChecks(llvm::Module& module, Tables& tables);

// If the user reads the clock, has the machine do each calculation with a time.
void GuardTimes(llvm::Module& module, bool is_optimised);

// Replaces unwinding by a flag that each caller tests, and records each call's handlers.
void LowerExceptions(llvm::Module& module, Tables& tables);

// Gives every variable that can change an address in the arena.
void MoveGlobals(llvm::Module& module, Tables& tables);

// Tells the machine of each access to memory, and follows unset bits through registers and calls.
void WatchAccesses(llvm::Module& module, Tables& tables);

// The rest are applied to each function.

// Puts a FunctionKey before the code.
void AddKey(llvm::Function& function);

// Makes a call that would hand the program's memory to compiled code stop as `unsupported`.
void GuardIndirectCalls(llvm::Function& function);

// Tells the machine of loops that run long.
void MeterLoops(llvm::Function& function);

// Has the machine place each local variable whose address may be kept.
void PlaceCapturedLocals(llvm::Function& function, Tables& tables);

// Keeps a Frame, which before each call receives the values that outlive that call.
void KeepFrame(llvm::Function& function, Tables& tables);

// Moves local variables from the processor's stack to the thread's stack in the arena.
void MoveLocals(llvm::Function& function, Tables& tables);

// What the passes share.

// Whether it is a function of <cmath> that takes and returns only numbers.
bool IsMathematics(llvm::StringRef name);

inline bool IsStandIn(const llvm::Function& function) {
  const llvm::DISubprogram* const description = function.getSubprogram();
  return description != nullptr && IsInterceptFile(description->getFile());
}

// Marks an instruction as the instrumenter's own, for later passes to leave alone.
template <typename T>
T* Own(T* instruction) {
  instruction->setNoSanitizeMetadata();
  return instruction;
}

inline bool IsOwn(const llvm::Instruction& instruction) {
  return instruction.hasMetadata(llvm::LLVMContext::MD_nosanitize);
}

// A snapshot, so that the function can change during a loop over it.
template <typename T = llvm::Instruction>
std::vector<T*> InstructionsOf(llvm::Function& function) {
  std::vector<T*> found;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* const match = llvm::dyn_cast<T>(&instruction)) found.push_back(match);
  }
  return found;
}

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_PASSES_H_
