#include "checker/instrument/store_motion.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/IntrinsicInst.h>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

constexpr unsigned kMaxCallDepth = 3;

bool Calls(const Instruction& instruction, Hook hook) {
  const auto* const call = dyn_cast<CallInst>(&instruction);
  return call != nullptr && call->getCalledOperand()->getName() == hook.name;
}

bool HasOrder(const CallInst& call, unsigned argument, ArrayRef<MemoryOrder> orders) {
  const auto* const order = dyn_cast<ConstantInt>(call.getArgOperand(argument));
  return order != nullptr && is_contained(orders, static_cast<MemoryOrder>(order->getZExtValue()));
}

// Whether it returns, having done nothing but compute and use plain memory.
bool IsPlain(Instruction& instruction, unsigned depth) {
  if (isa<InvokeInst, ResumeInst, UnreachableInst>(instruction)) return false;
  auto* const call = dyn_cast<CallBase>(&instruction);
  if (call == nullptr) return true;
  Function* const callee = call->getCalledFunction();
  if (callee == nullptr || callee->doesNotReturn()) return false;
  if (callee->isDeclaration()) {
    const StringRef name = callee->getName();
    const bool is_check = name.starts_with("poolproof_") && !name.starts_with("poolproof_atomic_");
    return callee->isIntrinsic() || is_check || name.starts_with("_ZN9poolproof5ReachE");
  }
  return depth < kMaxCallDepth &&
         all_of(instructions(callee), [&](Instruction& each) { return IsPlain(each, depth + 1); });
}

// Whether it ends the execution with a failure.
bool Fails(const BasicBlock& block) {
  const auto* const last = dyn_cast_or_null<CallInst>(block.back().getPrevNode());
  if (!isa<UnreachableInst>(block.back()) || last == nullptr) return false;
  const Function* const callee = last->getCalledFunction();
  return callee != nullptr && !callee->getName().contains("Exit") &&
         (IsMachineFunction(*callee) || callee->getName().contains("assert_fail"));
}

// The instructions that can run after the load and before the store.
class Stretch {
 public:
  Stretch(StoreMotion& motion, const Analyses& analyses)
      : motion_(motion),
        aliases_(analyses.aliases),
        dominators_(analyses.dominators),
        loops_(analyses.loops) {}

  bool AllowsMotion() {
    FindApproaches();
    if (!approaches_.contains(motion_.load.call->getParent()) || !Collect() ||
        !all_of(deciding_, [this](Instruction* each) { return IsSettled(each); })) {
      return false;
    }
    const AtomicCall& store = motion_.store;
    for (Instruction* each : drop_begin(between_)) {
      // An update leaves no room just before it for the stores that it has passed.
      const std::optional<AtomicCall> passed = AtomicCall::Of(*each);
      if (passed && passed->writes && store.reads) motion_.others.push_back(passed->address);
      const Value* const plain = getLoadStorePointerOperand(each);
      if (plain != nullptr && aliases_.isMustAlias(plain, store.address)) return false;
    }
    const auto repeat = [this](Value* value) { return Repeat(value); };
    if (!all_of(make_first_range(motion_.guards), repeat) || !all_of(motion_.others, repeat)) {
      return false;
    }
    motion_.others.push_back(motion_.load.address);
    return !is_contained(motion_.others, store.address) && all_of(EndOf(store)->args(), repeat);
  }

 private:
  // The blocks that lead to the store without going round a loop that holds the load as well.
  void FindApproaches() {
    const Loop* loop = loops_.getLoopFor(motion_.store.call->getParent());
    while (loop != nullptr && !loop->contains(motion_.load.call)) loop = loop->getParentLoop();
    next_round_ = loop != nullptr ? loop->getHeader() : nullptr;
    approaches_.insert(motion_.store.call->getParent());
    for (size_t index = 0; index < approaches_.size(); ++index) {
      BasicBlock* const block = approaches_[index];
      if (block != next_round_) approaches_.insert(pred_begin(block), pred_end(block));
    }
  }

  bool Collect() {
    between_.insert(motion_.load.call);
    bool arrives = false;
    const auto go_on = [&](Instruction* next) {
      arrives |= next == motion_.store.call;
      if (next != motion_.store.call) between_.insert(next);
    };
    for (size_t index = 0; index < between_.size(); ++index) {
      Instruction* const next = between_[index];
      if (!IsPassable(*next) || isa<ReturnInst>(next)) return false;
      if (!next->isTerminator()) {
        go_on(next->getNextNode());
        continue;
      }
      for (BasicBlock* block : successors(next)) {
        if (Fails(*block)) {
          deciding_.insert(next);
        } else if (block == next_round_ || !approaches_.contains(block)) {
          if (!NoteGuard(*next, *block)) return false;
        } else if (NoteLoop(*next, *block)) {
          go_on(&block->front());
        } else {
          return false;
        }
      }
    }
    return arrives;
  }

  // A branch that can leave the store out is tested before the load too.
  bool NoteGuard(Instruction& terminator, const BasicBlock& way_out) {
    auto* const branch = dyn_cast<BranchInst>(&terminator);
    if (branch == nullptr || branch->isUnconditional() ||
        !dominators_.dominates(branch, motion_.store.call)) {
      return false;
    }
    return motion_.guards.insert({branch, branch->getSuccessor(0) == &way_out}).second;
  }

  // A loop on the way must go round as often whatever is read. False if it skips the store.
  bool NoteLoop(const Instruction& branch, const BasicBlock& target) {
    const Loop* const loop = loops_.getLoopFor(&target);
    if (loop == nullptr || loop->getHeader() != &target || !loop->contains(&branch)) return true;
    for (BasicBlock* block : loop->blocks()) {
      if (loop->isLoopExiting(block)) deciding_.insert(block->getTerminator());
    }
    return !loop->contains(motion_.store.call) && !loop->hasNoExitBlocks();
  }

  // Whether it reads plain memory that nothing in the stretch changes, or no memory at all.
  bool IsPure(Instruction& instruction) const {
    const auto* const load = dyn_cast<LoadInst>(&instruction);
    if (load == nullptr) {
      return !instruction.mayReadOrWriteMemory() && !isa<AllocaInst>(instruction);
    }
    return load->isSimple() && none_of(between_, [&](Instruction* each) {
             const auto* const call = dyn_cast<CallInst>(each);
             if (IsOwn(*each) ||
                 (call != nullptr && IsMachineFunction(*call->getCalledFunction()))) {
               return false;
             }
             return isModSet(aliases_.getModRefInfo(each, MemoryLocation::get(load)));
           });
  }

  // Whether the value is the same whatever the atomic operations in the stretch read.
  bool IsSettled(Value* value) {
    auto* const instruction = dyn_cast<Instruction>(value);
    if (!between_.contains(instruction) || !settled_.insert(instruction).second) return true;
    const auto is_settled = [this](Value* each) { return IsSettled(each); };
    // Which value a phi takes is up to the branches that lead to it.
    if (isa<PHINode>(instruction) && !loops_.isLoopHeader(instruction->getParent())) {
      const auto decides = [&](Instruction* each) {
        return !each->isTerminator() || is_settled(each);
      };
      if (!all_of(between_, decides)) return false;
    }
    return IsPure(*instruction) && all_of(instruction->operands(), is_settled);
  }

  bool Repeat(Value* value) {
    auto* const instruction = dyn_cast<Instruction>(value);
    const CallInst* const start = motion_.store.call;
    if (instruction == nullptr || motion_.slice.contains(instruction)) return true;
    const bool is_in_update = instruction->getParent() == start->getParent() &&
                              !instruction->comesBefore(start) && motion_.store.reads;
    if (!is_in_update && !between_.contains(instruction)) return true;
    if (instruction != start && (isa<PHINode>(instruction) || !IsPure(*instruction))) return false;
    if (!all_of(instruction->operands(), [this](Value* each) { return Repeat(each); }))
      return false;
    motion_.slice.insert(instruction);
    return true;
  }

  StoreMotion& motion_;
  AAResults& aliases_;
  const DominatorTree& dominators_;
  const LoopInfo& loops_;
  SmallSetVector<BasicBlock*, 16> approaches_;
  const BasicBlock* next_round_ = nullptr;
  SmallSetVector<Instruction*, 32> between_;
  SmallSetVector<Instruction*, 8> deciding_;  // The branches that decide whether the store comes.
  SmallPtrSet<Instruction*, 16> settled_;
};

}  // namespace

std::optional<AtomicCall> AtomicCall::Of(Instruction& instruction) {
  using enum MemoryOrder;
  auto* const call = dyn_cast<CallInst>(&instruction);
  if (Calls(instruction, POOLPROOF_HOOK(atomic_compare_exchange))) {
    const bool is_passable =
        HasOrder(*call, 4, {kRelaxed, kRelease}) && HasOrder(*call, 5, kRelaxed);
    return AtomicCall{call, call->getArgOperand(2), true, true, false, is_passable};
  }
  const bool updates = Calls(instruction, POOLPROOF_HOOK(atomic_begin_update));
  const bool reads = updates || Calls(instruction, POOLPROOF_HOOK(atomic_load));
  const bool writes = updates || Calls(instruction, POOLPROOF_HOOK(atomic_store));
  if (!reads && !writes) return std::nullopt;
  return AtomicCall{.call = call,
                    .address = call->getArgOperand(0),
                    .reads = reads,
                    .writes = writes,
                    .is_movable = writes && HasOrder(*call, 2, kRelaxed),
                    .is_passable = !updates || HasOrder(*call, 2, {kRelaxed, kRelease})};
}

bool IsPassable(Instruction& instruction) {
  if (const std::optional<AtomicCall> atomic = AtomicCall::Of(instruction)) {
    return atomic->is_passable;
  }
  return Calls(instruction, POOLPROOF_HOOK(atomic_end_update)) ||
         Calls(instruction, POOLPROOF_HOOK(atomic_compared)) || IsPlain(instruction, 0);
}

CallInst* EndOf(const AtomicCall& store) {
  Instruction* end = store.call;
  while (store.reads && !Calls(*end, POOLPROOF_HOOK(atomic_end_update))) end = end->getNextNode();
  return cast<CallInst>(end);
}

std::optional<StoreMotion> StoreMotion::Find(const AtomicCall& load, const AtomicCall& store,
                                             const Analyses& analyses) {
  StoreMotion motion = {load, store, {}, {}, {}};
  if (load.call == store.call || !Stretch(motion, analyses).AllowsMotion()) {
    return std::nullopt;
  }
  return motion;
}

}  // namespace poolproof::instrument
