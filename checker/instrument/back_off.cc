// Code that tries a mutex, does nothing but wait while it is taken, and in the end locks it,
// behaves as one lock does. Searching it as written would multiply the states by the number of
// tries, for each thread.

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <cerrno>

#include "checker/instrument/checks.h"
#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

constexpr StringLiteral kTryLock = "pthread_mutex_trylock";
constexpr StringLiteral kLock = "pthread_mutex_lock";
constexpr StringLiteral kYield = "sched_yield";

bool Calls(const Instruction& instruction, StringRef name) {
  const auto* const call = dyn_cast<CallInst>(&instruction);
  const Function* const callee = call != nullptr ? call->getCalledFunction() : nullptr;
  return callee != nullptr && callee->getName() == name && IsStandIn(*callee);
}

// So far, the instrumenter's only stores mark blocks as covered.
bool IsCoverageMark(const Instruction& instruction) {
  return isa<StoreInst>(instruction) && IsOwn(instruction);
}

bool OnlyPassesTime(const Instruction& instruction) {
  const auto* const intrinsic = dyn_cast<IntrinsicInst>(&instruction);
  return isa<PHINode, BranchInst>(instruction) || IsCoverageMark(instruction) ||
         IsCheck(instruction) || Calls(instruction, kYield) ||
         (intrinsic != nullptr && intrinsic->getIntrinsicID() == Intrinsic::x86_sse2_pause) ||
         (!instruction.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&instruction));
}

class BackOff {
 public:
  explicit BackOff(CallInst& first_try) : first_try_(first_try) {}

  bool IsOneLock() {
    Value* const mutex = first_try_.getArgOperand(0);
    const Instruction* const goal = AfterWinning(first_try_);
    bool locks = false;
    SmallSetVector<Instruction*, 16> waiting;
    waiting.insert(&first_try_);
    for (size_t index = 0; index < waiting.size(); ++index) {
      Instruction* const next = waiting[index];
      region_.insert(next);
      if (Calls(*next, kTryLock) || Calls(*next, kLock)) {
        if (next->getOperand(0) != mutex || AfterWinning(*next) != goal) return false;
        locks |= Calls(*next, kLock);
        if (Calls(*next, kTryLock)) waiting.insert(AfterLosing(*next));
      } else if (!OnlyPassesTime(*next)) {
        return false;
      } else if (next->isTerminator()) {
        for (BasicBlock* block : successors(next)) {
          Known known;
          waiting.insert(Settle(&block->front(), next->getParent(), known));
        }
      } else {
        waiting.insert(next->getNextNode());
      }
    }
    // What follows must not be able to tell which try won.
    return locks && !isa<PHINode>(goal) && !region_.contains(dyn_cast<Instruction>(mutex)) &&
           none_of(region_, [this](Instruction* each) { return IsUsedLater(*each); });
  }

  // The reduction has a switch, so the try stays for when it is off.
  void Replace(Function& lock) {
    IRBuilder<> builder(&first_try_);
    Value* const reductions = Own(builder.CreateLoad(
        builder.getInt32Ty(), HookVariable(*lock.getParent(), POOLPROOF_HOOK(reductions))));
    Instruction* locking = nullptr;
    Instruction* trying = nullptr;
    SplitBlockAndInsertIfThenElse(
        builder.CreateIsNotNull(builder.CreateAnd(reductions, SetOf(Reduction::kBackOff))),
        &first_try_, &locking, &trying);
    // The lock stands for every path through the region, and so covers them.
    for (Instruction* each : region_) {
      if (IsCoverageMark(*each)) each->clone()->insertBefore(locking->getIterator());
    }
    auto* const one_lock = cast<CallInst>(first_try_.clone());
    one_lock->setCalledFunction(&lock);
    one_lock->insertBefore(locking->getIterator());

    PHINode* const result = PHINode::Create(first_try_.getType(), 2, "", first_try_.getIterator());
    first_try_.replaceAllUsesWith(result);
    first_try_.moveBefore(trying->getIterator());
    result->addIncoming(one_lock, locking->getParent());
    result->addIncoming(&first_try_, trying->getParent());
  }

 private:
  // The value that an instruction has on one path: a constant, or what a phi passes on.
  using Known = DenseMap<const Value*, Value*>;

  Instruction* AfterLosing(Instruction& call) {
    Known known = {{&call, ConstantInt::get(call.getType(), EBUSY)}};
    return Settle(call.getNextNode(), nullptr, known);
  }

  Instruction* AfterWinning(Instruction& call) {
    Known known = {{&call, ConstantInt::get(call.getType(), 0)}};
    Instruction* const goal = Settle(call.getNextNode(), nullptr, known);
    wins_.push_back(std::move(known));
    return goal;
  }

  // Passes the instructions that constants settle, and returns the first that they do not.
  Instruction* Settle(Instruction* next, const BasicBlock* came_from, Known& known) {
    const auto constant = [&](Value* value) {
      return dyn_cast_or_null<Constant>(known.lookup_or(value, value));
    };
    for (SmallPtrSet<Instruction*, 8> passed; passed.insert(next).second;) {
      const SmallVector<Constant*> operands(map_range(next->operand_values(), constant));
      Instruction* after = next->getNextNode();
      if (auto* const branch = dyn_cast<BranchInst>(next)) {
        if (branch->isConditional() && operands[0] == nullptr) break;
        const bool otherwise = branch->isConditional() && operands[0]->isZeroValue();
        after = &branch->getSuccessor(otherwise ? 1 : 0)->front();
        came_from = branch->getParent();
      } else if (auto* const choice = dyn_cast<SwitchInst>(next)) {
        const auto* const value = dyn_cast_or_null<ConstantInt>(operands[0]);
        if (value == nullptr) break;
        after = &choice->findCaseValue(value)->getCaseSuccessor()->front();
        came_from = choice->getParent();
      } else if (auto* const phi = dyn_cast<PHINode>(next)) {
        Value* const incoming = phi->getIncomingValueForBlock(came_from);
        // The phis of one block all change at once.
        const bool is_sibling =
            is_contained(make_pointer_range(phi->getParent()->phis()), incoming);
        Value* const value = is_sibling ? incoming : known.lookup_or(incoming, incoming);
        known[phi] = value;
      } else if (isa<CmpInst, CastInst, BinaryOperator>(next) && !is_contained(operands, nullptr)) {
        known[next] = ConstantFoldInstOperands(next, operands, next->getDataLayout());
      } else if (!IsCoverageMark(*next)) {
        break;
      }
      region_.insert(std::exchange(next, after));
    }
    return next;
  }

  // Such as the mutex itself, which each path returns.
  bool IsSameWhicheverWins(const Instruction& instruction) const {
    Value* const value = wins_.front().lookup(&instruction);
    return value != nullptr && !region_.contains(dyn_cast<Instruction>(value)) &&
           all_of(wins_, [&](const Known& win) { return win.lookup(&instruction) == value; });
  }

  // A lock's result is used only if it is an error, which the one lock then has too.
  bool IsUsedLater(Instruction& instruction) const {
    return !Calls(instruction, kLock) && !IsSameWhicheverWins(instruction) &&
           any_of(instruction.users(),
                  [this](User* user) { return !region_.contains(cast<Instruction>(user)); });
  }

  CallInst& first_try_;
  SmallSetVector<Instruction*, 32> region_;
  std::vector<Known> wins_;
};

}  // namespace

void KeepBackOffVisible(Module& module) {
  if (module.getFunction(kTryLock) == nullptr) return;
  for (const StringRef name : {kTryLock, kLock, kYield}) {
    if (Function* const function = module.getFunction(name))
      function->addFnAttr(Attribute::NoInline);
  }
}

void MergeBackOff(Module& module) {
  for (Function& function : module) {
    std::vector<BackOff> found;
    for (CallInst* call : InstructionsOf<CallInst>(function)) {
      if (!Calls(*call, kTryLock)) continue;
      if (BackOff back_off(*call); back_off.IsOneLock()) found.push_back(std::move(back_off));
    }
    for (BackOff& back_off : found) back_off.Replace(*module.getFunction(kLock));
  }
}

}  // namespace poolproof::instrument
