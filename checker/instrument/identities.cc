// Finds where a program could tell one address or thread id from another.

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/Regex.h>

#include "checker/instrument/passes.h"
#include "checker/instrument/promotion.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

// Tells the casts in the source from those that lowering and simplifying add.
constexpr StringLiteral kWrittenCast = "poolproof.written_cast";

void WatchThreadIds(CallBase& call, bool in_users_code) {
  static const Regex kReads("^_ZNK?St(11this_thread|6thread|7jthread)(6get_id|13native_handle)Ev$");
  static const Regex kComputes("^_ZNKSt4hashINSt6thread2idEEcl|^_ZSt(ss|lt|ls.*)NSt6thread2idE");
  const Function* const callee = call.getCalledFunction();
  if (callee == nullptr) return;
  const StringRef name = callee->getName();
  // In C an id is a number from the start.
  const bool is_number = in_users_code && (name == "pthread_self" || name == "gettid");
  if (!is_number && !name.contains("thread")) return;
  IRBuilder<> builder(&call);
  if (is_number || (in_users_code && kReads.match(name))) {
    Own(CallHook(builder, POOLPROOF_HOOK(read_thread_id), {}));
  }
  if (is_number || kComputes.match(name)) {
    Own(CallHook(builder, POOLPROOF_HOOK(compute_with_id), {}));
  }
}

// Null unless the value is a pointer, or was cast from one, that may lead to a reused address.
Value* HeapPointerIn(Value* value) {
  if (auto* const number = dyn_cast<PtrToIntInst>(value)) value = number->getPointerOperand();
  if (!value->getType()->isPointerTy()) return nullptr;
  const Value* const object = getUnderlyingObject(value);
  const auto* const local = dyn_cast<AllocaInst>(object);
  return isa<Constant>(object) || (local != nullptr && !IsCaptured(*local)) ? nullptr : value;
}

// std::string asks only whether two ranges overlap, which no order of blocks changes.
bool TestsOverlap(const Instruction& comparison) {
  for (const DILocation* at = comparison.getDebugLoc(); at != nullptr; at = at->getInlinedAt()) {
    if (at->getScope()->getSubprogram()->getName() == "_M_disjunct") return true;
  }
  return false;
}

void Watch(ICmpInst& comparison) {
  Value* const left = HeapPointerIn(comparison.getOperand(0));
  Value* const right = HeapPointerIn(comparison.getOperand(1));
  if (left == nullptr || right == nullptr ||
      getUnderlyingObject(left) == getUnderlyingObject(right) || TestsOverlap(comparison)) {
    return;
  }
  IRBuilder<> builder(&comparison);
  if (comparison.isEquality()) {
    Own(CallHook(builder, POOLPROOF_HOOK(match_addresses), {left, right}));
    return;
  }
  Value* const order = CallHook(builder, POOLPROOF_HOOK(order_addresses), {left, right});
  comparison.replaceAllUsesWith(
      builder.CreateICmp(comparison.getSignedPredicate(), order, builder.getInt32(0)));
  comparison.eraseFromParent();
}

void Watch(PtrToIntInst& number) {
  using namespace PatternMatch;
  const auto reveals_nothing = [](User* user) {
    const APInt* mask = nullptr;
    const bool tests_alignment = match(user, m_And(m_Value(), m_APInt(mask))) && mask->ult(16);
    return tests_alignment || match(user, m_Sub(m_Value(), m_Value())) ||
           match(user, m_ICmp(m_PtrToInt(m_Value()), m_PtrToInt(m_Value())));
  };
  if (!number.hasMetadata(kWrittenCast) || HeapPointerIn(&number) == nullptr ||
      all_of(number.users(), reveals_nothing)) {
    return;
  }
  IRBuilder<> builder(&number);
  Own(CallHook(builder, POOLPROOF_HOOK(address_as_number), {number.getPointerOperand()}));
}

// A compare-exchange that fails has compared what it expected with what it found.
void Watch(CallInst& call) {
  const Function* const callee = call.getCalledFunction();
  if (callee == nullptr || callee->getName() != POOLPROOF_HOOK(atomic_compare_exchange).name)
    return;
  IRBuilder<> builder(call.getNextNode());
  Value* const found = Own(CallHook(builder, POOLPROOF_HOOK(atomic_compared), {}));
  for (const int shift : {0, 64}) {
    const auto word = [&](Value* wide) {
      return builder.CreateTrunc(builder.CreateLShr(wide, shift), builder.getInt64Ty());
    };
    Own(CallHook(builder, POOLPROOF_HOOK(match_addresses),
                 {word(call.getArgOperand(0)), word(found)}));
  }
}

}  // namespace

void MarkIdentities(Module& module) {
  for (Function& function : module) {
    if (IsStandIn(function)) continue;
    const DISubprogram* const description = function.getSubprogram();
    const bool is_users = description != nullptr && !IsLibraryFile(description->getFile());
    for (Instruction* instruction : InstructionsOf(function)) {
      if (auto* const call = dyn_cast<CallBase>(instruction)) WatchThreadIds(*call, is_users);
      if (isa<PtrToIntInst>(instruction)) {
        instruction->setMetadata(kWrittenCast, MDNode::get(module.getContext(), {}));
      }
    }
  }
}

void WatchAddresses(Module& module) {
  for (Function& function : module) {
    for (PtrToIntInst* number : InstructionsOf<PtrToIntInst>(function)) Watch(*number);
    for (ICmpInst* comparison : InstructionsOf<ICmpInst>(function)) Watch(*comparison);
    for (CallInst* call : InstructionsOf<CallInst>(function)) Watch(*call);
  }
}

}  // namespace poolproof::instrument
