// A variable whose address may be kept somewhere cannot have a fixed place in its frame, or a
// pointer that outlived it would lead to its successor. The machine picks a place each time.

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "checker/instrument/promotion.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

constexpr StringLiteral kCaptured = "poolproof.captured";

bool MayBeKept(const Value& address) {
  return any_of(address.uses(), [](const Use& use) {
    const User* const user = use.getUser();
    if (isa<GetElementPtrInst>(user)) return MayBeKept(*user);
    if (isa<StoreInst>(user)) return use.getOperandNo() != StoreInst::getPointerOperandIndex();
    return !isa<LoadInst, ICmpInst, MemIntrinsic, LifetimeIntrinsic, AssumeInst>(user);
  });
}

uint64_t SizeOf(const AllocaInst& variable) {
  return variable.getAllocationSize(variable.getDataLayout()).value_or(TypeSize::getZero());
}

class Placer {
 public:
  Placer(Function& function, Tables& tables) : tables_(tables), builder_(function.getContext()) {}

  // Returns the variable that holds the address.
  AllocaInst* Place(AllocaInst& variable) {
    const SmallVector<Use*> uses(make_pointer_range(variable.uses()));
    const auto records = findDVRDeclares(&variable);
    builder_.SetInsertPoint(variable.getNextNode());
    AllocaInst* const address = builder_.CreateAlloca(builder_.getPtrTy());
    builder_.CreateStore(ConstantPointerNull::get(builder_.getPtrTy()), address);

    Value* const name = builder_.getInt32(
        tables_.AddSite(variable, records.empty() ? nullptr : records.front()->getVariable()));
    const auto begin = [&] {
      Value* const place = CallHook(builder_, POOLPROOF_HOOK(begin_local),
                                    {name, builder_.getInt64(SizeOf(variable)),
                                     builder_.getInt64(variable.getAlign().value())});
      builder_.CreateStore(place, address);
      for (DbgVariableRecord* record : records) record->replaceVariableLocationOp(0U, place);
    };
    if (none_of(variable.users(), StartsLifetime)) begin();

    for (Use* use : uses) {
      auto* const user = cast<Instruction>(use->getUser());
      const auto* const phi = dyn_cast<PHINode>(user);
      builder_.SetInsertPoint(phi != nullptr ? phi->getIncomingBlock(*use)->getTerminator() : user);
      if (!isa<LifetimeIntrinsic>(user)) {
        use->set(builder_.CreateLoad(builder_.getPtrTy(), address));
        continue;
      }
      if (StartsLifetime(user)) {
        begin();
      } else {
        Own(CallHook(builder_, POOLPROOF_HOOK(end_local), {name, SiteOf(*user)}));
      }
      user->eraseFromParent();
    }
    return address;
  }

  // An exception can leave a scope without passing its end.
  void EndAll(ReturnInst& exit) {
    builder_.SetInsertPoint(&exit);
    Own(CallHook(builder_, POOLPROOF_HOOK(end_locals), {SiteOf(exit)}));
  }

 private:
  static bool StartsLifetime(const User* user) {
    const auto* const marker = dyn_cast<LifetimeIntrinsic>(user);
    return marker != nullptr && marker->getIntrinsicID() == Intrinsic::lifetime_start;
  }

  Value* SiteOf(const Instruction& instruction) {
    return builder_.getInt32(tables_.AddSite(instruction));
  }

  Tables& tables_;
  IRBuilder<> builder_;
};

}  // namespace

void FindCapturedLocals(Function& function) {
  for (AllocaInst* variable : InstructionsOf<AllocaInst>(function)) {
    if (IsGuarded(*variable) && variable->isStaticAlloca() && SizeOf(*variable) > 0 &&
        MayBeKept(*variable) &&
        std::max(SizeOf(*variable) + kRedZone, variable->getAlign().value()) <= kLargestPlace) {
      variable->setMetadata(kCaptured, MDNode::get(function.getContext(), {}));
    }
  }
}

bool IsCaptured(const AllocaInst& variable) { return variable.hasMetadata(kCaptured); }

void PlaceCapturedLocals(Function& function, Tables& tables) {
  Placer placer(function, tables);
  SmallVector<AllocaInst*> addresses;
  for (AllocaInst* variable : InstructionsOf<AllocaInst>(function)) {
    if (IsCaptured(*variable)) addresses.push_back(placer.Place(*variable));
  }
  if (addresses.empty()) return;
  for (ReturnInst* exit : InstructionsOf<ReturnInst>(function)) placer.EndAll(*exit);
  DominatorTree dominators(function);
  PromoteMemToReg(addresses, dominators);
}

}  // namespace poolproof::instrument
