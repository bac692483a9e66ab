#include "checker/instrument/unset_flow.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

constexpr int kMaxDepth = 6;
constexpr StringLiteral kExitThread = "_ZN9poolproof6kernel10ExitThreadEPv";

bool Calls(const Instruction& instruction, const Hook& hook) {
  const auto* const call = dyn_cast<CallInst>(&instruction);
  const Function* const callee = call != nullptr ? call->getCalledFunction() : nullptr;
  return callee != nullptr && callee->getName() == hook.name;
}

Purpose PurposeIn(const CallInst& call, const Use& use) {
  if (call.isCallee(&use)) return Purpose::kPointer;
  if (isa<MemIntrinsic>(call)) {
    return use->getType()->isPointerTy() ? Purpose::kPointer
           : use.getOperandNo() == 2     ? Purpose::kSize
                                         : Purpose::kArgument;
  }
  if (isa<IntrinsicInst>(call) || call.isInlineAsm()) return Purpose::kCopy;
  if (AtomicAccessOf(call) || Calls(call, POOLPROOF_HOOK(atomic_end_update))) {
    return use->getType()->isPointerTy() ? Purpose::kPointer : Purpose::kAtomic;
  }
  const Function* const callee = call.getCalledFunction();
  // The instrumenter's own calls calculate, and a C function may end a thread with no result.
  if (IsOwn(call) || (callee != nullptr && callee->getName() == kExitThread)) return Purpose::kCopy;
  const bool is_variadic = use.getOperandNo() >= call.getFunctionType()->getNumParams();
  return is_variadic || (callee != nullptr && callee->isDeclaration()) ? Purpose::kArgument
                                                                       : Purpose::kCopy;
}

// Whether any unset bit of an operand leaves one in the result.
bool KeepsUnsetBits(const Instruction& instruction) {
  if (isa<CastInst>(instruction)) {
    const Value* const from = instruction.getOperand(0);
    const DataLayout& layout = instruction.getDataLayout();
    const bool loads_bool = isa<LoadInst>(from) && from->getType()->isIntegerTy(8) &&
                            instruction.getType()->isIntegerTy(1);
    return loads_bool || layout.getTypeSizeInBits(instruction.getType()) >=
                             layout.getTypeSizeInBits(from->getType());
  }
  if (instruction.isShift())
    return instruction.getOpcode() != Instruction::Shl && instruction.isExact();
  return isa<CmpInst, GetElementPtrInst, BinaryOperator>(instruction) &&
         instruction.getOpcode() != Instruction::And && instruction.getOpcode() != Instruction::Or;
}

}  // namespace

Purpose PurposeOf(const Use& use) {
  const auto& user = *cast<Instruction>(use.getUser());
  const auto only_if = [](bool holds, Purpose purpose) { return holds ? purpose : Purpose::kCopy; };
  const unsigned index = use.getOperandNo();
  switch (user.getOpcode()) {
    case Instruction::Br:
      return only_if(index == 0 && !IsOwn(user), Purpose::kBranch);
    case Instruction::Switch:
    case Instruction::IndirectBr:
    case Instruction::Select:
      return only_if(index == 0, Purpose::kBranch);
    case Instruction::Load:
      return Purpose::kPointer;
    case Instruction::Store:
      return only_if(index == StoreInst::getPointerOperandIndex(), Purpose::kPointer);
    case Instruction::GetElementPtr:
    case Instruction::ExtractElement:
      return only_if(index > 0, Purpose::kIndex);
    case Instruction::InsertElement:
      return only_if(index == 2, Purpose::kIndex);
    case Instruction::Alloca:
      return Purpose::kSize;
    case Instruction::Call:
      return PurposeIn(cast<CallInst>(user), use);
    default:
      return only_if(user.isIntDivRem() && index == 1, Purpose::kDivisor);
  }
}

bool PassesShadows(const Instruction& instruction) {
  const auto* const call = dyn_cast<CallInst>(&instruction);
  if (call == nullptr || call->isInlineAsm()) return false;
  return call->getCalledFunction() == nullptr || !call->getCalledFunction()->isDeclaration();
}

bool IsWatched(const LoadInst& load) {
  // The globals that can change have all moved to the arena.
  return !IsOwn(load) && !isa<GlobalVariable>(getUnderlyingObject(load.getPointerOperand()));
}

std::optional<AtomicAccess> AtomicAccessOf(const Instruction& instruction) {
  using Kind = AtomicAccess::Kind;
  const auto access = [&](Kind kind, unsigned first = 0) {
    return AtomicAccess{kind, instruction.getOperand(first), instruction.getOperand(first + 1)};
  };
  if (Calls(instruction, POOLPROOF_HOOK(atomic_load))) return access(Kind::kLoad);
  if (Calls(instruction, POOLPROOF_HOOK(atomic_store))) return access(Kind::kStore);
  if (Calls(instruction, POOLPROOF_HOOK(atomic_begin_update))) return access(Kind::kUpdate);
  if (Calls(instruction, POOLPROOF_HOOK(atomic_compare_exchange))) return access(Kind::kUpdate, 2);
  if (Calls(instruction, POOLPROOF_HOOK(atomic_move_if_equal))) return access(Kind::kUpdate);
  if (Calls(instruction, POOLPROOF_HOOK(atomic_move))) {
    // The machine makes the result set, so a load counts as an update.
    const bool has_result = !isa<ConstantInt>(instruction.getOperand(4));
    return access(has_result ? Kind::kUpdate : Kind::kStore);
  }
  return std::nullopt;
}

UnsetFlow::UnsetFlow(Module& module, ArrayRef<Instruction*> marks) {
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    FindChecks(function);
    AddSources(function);
  }
  for (Instruction* mark : marks) Add(*mark);
  while (!unfollowed_.empty()) {
    Value* const value = unfollowed_.back();
    unfollowed_.pop_back();
    for (Use& use : value->uses()) Follow(use);
  }
}

void UnsetFlow::FindChecks(Function& function) {
  const DominatorTree& tree = dominators_.try_emplace(&function, function).first->second;
  for (BasicBlock* block : ReversePostOrderTraversal(&function)) {
    const DomTreeNode* const above = tree.getNode(block)->getIDom();
    const auto* const detour =
        above != nullptr ? dyn_cast<BranchInst>(&above->getBlock()->back()) : nullptr;
    const bool goes_on = detour != nullptr && IsOwn(*detour) && detour->isConditional() &&
                         detour->getSuccessor(1) == block;
    const BasicBlock* const run = goes_on ? runs_.lookup(above->getBlock()) : block;
    runs_[block] = run;
    for (Instruction& instruction : *block) {
      for (const Use& use : instruction.operands()) {
        if (!isa<Instruction, Argument>(use)) continue;
        const Purpose purpose = PurposeOf(use);
        if (purpose == Purpose::kCopy || purpose == Purpose::kAtomic) continue;
        NoteCheck(*use, instruction, purpose, 0);
      }
    }
  }
}

void UnsetFlow::NoteCheck(Value& value, Instruction& check, Purpose purpose, int depth) {
  if (!isa<Instruction, Argument>(value) || IsChecked(value, check)) return;
  checks_[&value].push_back(&check);
  auto* const definition = dyn_cast<Instruction>(&value);
  if (definition == nullptr) return;
  if (isa<LoadInst>(definition) &&
      runs_.lookup(definition->getParent()) == runs_.lookup(check.getParent())) {
    purposes_.try_emplace(cast<LoadInst>(definition), purpose);
  }
  if (depth == kMaxDepth || !KeepsUnsetBits(*definition)) return;
  for (Value* operand : definition->operands()) NoteCheck(*operand, check, purpose, depth + 1);
}

bool UnsetFlow::IsChecked(const Value& value, const Instruction& point) const {
  const auto checks = checks_.find(&value);
  if (checks == checks_.end()) return false;
  const DominatorTree& tree = dominators_.at(point.getFunction());
  return any_of(checks->second, [&](Instruction* check) { return tree.dominates(check, &point); });
}

void UnsetFlow::AddSources(Function& function) {
  if (function.hasAddressTaken()) {
    for (Argument& argument : function.args()) Add(argument);
  }
  for (Instruction& instruction : instructions(function)) {
    if (const auto* const load = dyn_cast<LoadInst>(&instruction)) {
      if (IsWatched(*load) && !purposes_.contains(load)) Add(instruction);
    } else if (const auto* const call = dyn_cast<CallInst>(&instruction)) {
      const bool is_indirect = call->getCalledFunction() == nullptr && !call->isInlineAsm();
      if (is_indirect || Calls(*call, POOLPROOF_HOOK(atomic_load))) Add(instruction);
    }
  }
}

void UnsetFlow::Add(Value& value) {
  if (!value.getType()->isVoidTy() && values_.insert(&value).second) unfollowed_.push_back(&value);
}

void UnsetFlow::Follow(Use& use) {
  auto& user = *cast<Instruction>(use.getUser());
  const auto* const phi = dyn_cast<PHINode>(&user);
  const Instruction& point = phi != nullptr ? *phi->getIncomingBlock(use)->getTerminator() : user;
  // Unreachable code may define a value in terms of itself.
  if (!dominators_.at(user.getFunction()).isReachableFromEntry(point.getParent())) return;
  if (IsChecked(*use, point)) return;
  uses_.insert(&use);
  if (PurposeOf(use) != Purpose::kCopy) return;

  if (isa<ReturnInst>(user)) {
    for (User* caller : user.getFunction()->users()) {
      auto* const call = dyn_cast<CallInst>(caller);
      if (call != nullptr && call->getCalledFunction() == user.getFunction()) Add(*call);
    }
  } else if (PassesShadows(user)) {
    Function* const callee = cast<CallInst>(user).getCalledFunction();
    if (callee != nullptr) Add(*callee->getArg(use.getOperandNo()));
  } else if (!isa<CallInst>(user) || !cast<CallInst>(user).isInlineAsm()) {
    Add(user);
  }
}

}  // namespace poolproof::instrument
