// A processor or compiler may make a relaxed store before a load that precedes it, unless the store
// depends on that load. So before each such load, the machine is offered a copy of the store.

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/BasicAliasAnalysis.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TypeBasedAliasAnalysis.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "checker/instrument/passes.h"
#include "checker/instrument/store_motion.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

constexpr unsigned kInliningRounds = 3;
constexpr unsigned kMaxInlinedSize = 200;

std::vector<AtomicCall> AtomicCallsIn(Function& function) {
  std::vector<AtomicCall> calls;
  for (Instruction& instruction : instructions(function)) {
    if (const auto call = AtomicCall::Of(instruction)) calls.push_back(*call);
  }
  return calls;
}

bool HasMovableStore(Function& function) {
  return any_of(AtomicCallsIn(function), [](const AtomicCall& call) { return call.is_movable; });
}

// Brings a load and a store into one function, where only a call's boundary kept them apart.
void InlineAtomicHelpers(Module& module) {
  for (Function& helper : module) {
    if (helper.getInstructionCount() > kMaxInlinedSize ||
        !all_of(instructions(helper), IsPassable) || AtomicCallsIn(helper).empty()) {
      continue;
    }
    for (User* user : SmallVector<User*>(helper.users())) {
      auto* const call = dyn_cast<CallBase>(user);
      if (call == nullptr || call->getCalledFunction() != &helper) continue;
      InlineFunctionInfo info;
      InlineFunction(*call, info);
    }
  }
}

std::vector<StoreMotion> FindMotions(Function& function, const TargetLibraryInfo& library) {
  DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  AssumptionCache assumptions(function);
  BasicAAResult by_address(function.getDataLayout(), function, library, assumptions, &dominators);
  TypeBasedAAResult by_type(/*UsingTypeSanitizer=*/false);
  AAResults aliases(library);
  aliases.addAAResult(by_address);
  aliases.addAAResult(by_type);

  std::vector<StoreMotion> motions;
  const std::vector<AtomicCall> calls = AtomicCallsIn(function);
  for (const AtomicCall& store : calls) {
    for (const AtomicCall& load : calls) {
      if (!store.is_movable || !load.reads) continue;
      if (auto motion = StoreMotion::Find(load, store, {aliases, dominators, loops}))
        motions.push_back(*motion);
    }
  }
  return motions;
}

void Offer(const StoreMotion& motion, Value* id) {
  IRBuilder<> builder(motion.load.call);
  Value* const accepted = builder.CreateIsNotNull(
      Own(CallHook(builder, POOLPROOF_HOOK(atomic_offer), {id, motion.load.address})));
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(accepted, motion.load.call, false));
  builder.SetCurrentDebugLocation(motion.store.call->getDebugLoc());

  DenseMap<Value*, Value*> copies;
  const auto copy_of = [&](Value* value) { return copies.contains(value) ? copies[value] : value; };
  // A plain load is checked in its own place, where a load that acquires may have ordered it.
  const auto repeat = [&](Instruction* original) {
    Instruction* const copy = Own(builder.Insert(original->clone()));
    for (Use& operand : copy->operands()) operand = copy_of(operand);
    copies[original] = copy;
  };
  const auto require = [&](Value* holds) {
    Own(CallHook(builder, POOLPROOF_HOOK(atomic_require),
                 {builder.CreateZExt(holds, builder.getInt32Ty())}));
  };
  const CallInst* const store = motion.store.call;
  SmallSetVector<const Value*, 8> after_read;
  after_read.insert(store);
  for (Instruction* each : motion.slice) {
    if (any_of(each->operands(), [&](Value* used) { return after_read.contains(used); })) {
      after_read.insert(each);
    }
    if (auto* const guard = dyn_cast<BranchInst>(each)) {
      require(builder.CreateICmpNE(copy_of(guard->getCondition()),
                                   builder.getInt1(motion.guards.lookup(guard))));
    } else if (!after_read.contains(each)) {
      repeat(each);
    }
  }

  Value* const address = copy_of(motion.store.address);
  Value* const size = store->getArgOperand(1);
  for (Value* other : motion.others) require(builder.CreateICmpNE(address, copy_of(other)));
  if (!motion.store.reads) {
    CallHook(builder, POOLPROOF_HOOK(store_early),
             {id, address, size, copy_of(store->getArgOperand(3))});
    return;
  }
  copies[motion.store.call] =
      CallHook(builder, POOLPROOF_HOOK(begin_early_update), {id, address, size});
  for (Instruction* each : motion.slice) {
    if (each != store && after_read.contains(each)) repeat(each);
  }
  repeat(EndOf(motion.store));
}

// Whether the update only adds to what it reads, or subtracts from it.
bool OnlyCounts(const AtomicCall& update) {
  const Value* value = update.call;
  int sums = 0;
  for (const CallInst* const end = EndOf(update); value != end; value = value->user_back()) {
    if (!value->hasOneUse()) return false;
    const auto* const next = cast<Instruction>(value->user_back());
    const bool sum = next->getOpcode() == Instruction::Add || next->getOpcode() == Instruction::Sub;
    if (!sum && next != end && !isa<CastInst>(next)) return false;
    sums += sum ? 1 : 0;
  }
  return sums == 1;
}

void MarkCounts(Function& function) {
  for (const AtomicCall& each : AtomicCallsIn(function)) {
    if (!each.is_movable || !each.reads || !OnlyCounts(each)) continue;
    each.call->setCalledFunction(function.getParent()->getOrInsertFunction(
        POOLPROOF_HOOK(atomic_begin_count).name, each.call->getFunctionType()));
  }
}

}  // namespace

void OfferEarlyStores(Module& module) {
  if (none_of(module, HasMovableStore)) return;
  for (unsigned round = 0; round < kInliningRounds; ++round) InlineAtomicHelpers(module);

  const TargetLibraryInfoImpl target{Triple(module.getTargetTriple())};
  MapVector<CallInst*, Constant*> ids;
  for (Function& function : module) {
    if (!HasMovableStore(function)) continue;
    for (const StoreMotion& motion : FindMotions(function, TargetLibraryInfo(target))) {
      Constant* const next = ConstantInt::get(Type::getInt32Ty(module.getContext()), ids.size());
      Offer(motion, ids.try_emplace(motion.store.call, next).first->second);
    }
  }
  // Nothing may come between this call and the store, not even an offer to pass an update.
  for (const auto& [store, id] : ids) {
    IRBuilder<> builder(store);
    Own(CallHook(builder, POOLPROOF_HOOK(atomic_reach), {id, store->getArgOperand(0)}));
  }
  for (Function& function : module) MarkCounts(function);
}

bool HasEarlyStoresIfOptimised(const Module& module) {
  const std::unique_ptr<Module> copy = CloneModule(module);
  Simplify(*copy, /*optimise=*/true);
  OfferEarlyStores(*copy);
  return copy->getFunction(POOLPROOF_HOOK(atomic_offer).name) != nullptr;
}

}  // namespace poolproof::instrument
