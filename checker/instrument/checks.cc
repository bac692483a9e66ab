#include "checker/instrument/checks.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace poolproof::instrument {

using namespace llvm;

namespace {

constexpr StringLiteral kMessage = "poolproof.check";
constexpr StringLiteral kTextPrefix = "message.";

// The operands of a mark: the `true` that it assumes, then these.
constexpr unsigned kWrong = 1;
constexpr unsigned kResult = 2;

bool HasResult(const AssumeInst& mark) { return mark.getNumOperandBundles() == kResult; }

Constant* StringOf(IRBuilder<>& builder, StringRef text) {
  const std::string name = (kTextPrefix + Twine(xxh3_64bits(text))).str();
  Constant* const known = builder.GetInsertBlock()->getModule()->getNamedGlobal(name);
  return known != nullptr ? known : builder.CreateGlobalString(text, name);
}

void Lower(AssumeInst& mark) {
  IRBuilder<> builder(&mark);
  Value* wrong = mark.getOperand(kWrong);
  if (wrong->getType()->isPointerTy()) {
    if (isa<AllocaInst, GlobalValue, GEPOperator, UndefValue>(wrong)) return;
    wrong = builder.CreateIsNull(wrong);
  }
  if (isa<Constant>(wrong) && !cast<Constant>(wrong)->isOneValue()) return;
  BasicBlock* const before = mark.getParent();
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(wrong, &mark, /*Unreachable=*/true));
  Own(before->getTerminator());
  Fail(builder, Verdict::kCrash,
       cast<MDString>(mark.getMetadata(kMessage)->getOperand(0))->getString());
}

}  // namespace

bool IsUserCode(const Function& function) {
  const DISubprogram* const description = function.getSubprogram();
  return !function.isDeclaration() && description != nullptr &&
         !IsLibraryFile(description->getFile());
}

bool IsConstantData(const GlobalVariable& variable) {
  const StringRef name = variable.getName();
  return variable.isConstant() && !variable.isDeclaration() && !variable.isThreadLocal() &&
         !name.empty() && !name.starts_with("_ZT") && !name.starts_with("llvm.") &&
         !name.starts_with(kTextPrefix);
}

void Fail(IRBuilder<>& builder, Verdict verdict, StringRef message) {
  CallHook(builder, POOLPROOF_HOOK(fail),
           {builder.getInt32(static_cast<uint32_t>(verdict)), StringOf(builder, message)});
}

void CrashIf(IRBuilder<>& builder, Value* wrong, const Twine& message, Value* result) {
  if (wrong == builder.getFalse()) return;
  SmallVector<OperandBundleDef, 2> operands;
  operands.emplace_back("noundef", ArrayRef(wrong));
  if (result != nullptr) operands.emplace_back("noundef", ArrayRef(result));
  LLVMContext& context = builder.getContext();
  builder.CreateAssumption(builder.getTrue(), operands)
      ->setMetadata(kMessage, MDNode::get(context, MDString::get(context, message.str())));
}

bool IsCheck(const Instruction& instruction) {
  return isa<AssumeInst>(instruction) && instruction.hasMetadataOtherThanDebugLoc() &&
         instruction.hasMetadata(kMessage);
}

void DropChecksOfUnusedResults(Function& function) {
  std::vector<AssumeInst*> optional = InstructionsOf<AssumeInst>(function);
  std::erase_if(optional, [](const AssumeInst* mark) {
    return !IsCheck(*mark) || !HasResult(*mark) || isa<Constant>(mark->getOperand(kWrong));
  });
  if (optional.empty()) return;

  SetVector<Value*> needed;
  for (Instruction& instruction : instructions(function)) {
    const bool is_optional = IsCheck(instruction) && HasResult(cast<AssumeInst>(instruction));
    if (instruction.isTerminator() || (instruction.mayReadOrWriteMemory() && !is_optional)) {
      needed.insert(&instruction);
    }
  }
  for (size_t index = 0; index < needed.size(); ++index) {
    if (auto* const user = dyn_cast<Instruction>(needed[index])) {
      needed.insert(user->value_op_begin(), user->value_op_end());
    }
  }
  for (AssumeInst* mark : optional) {
    if (!needed.contains(mark->getOperand(kResult))) mark->eraseFromParent();
  }
}

void LowerChecks(Module& module, Tables& tables) {
  for (Function& function : module) {
    CheckOffsets(function, tables);
    // From the end, so that each split moves few instructions.
    const std::vector<AssumeInst*> marks = InstructionsOf<AssumeInst>(function);
    for (AssumeInst* mark : reverse(marks)) {
      if (IsCheck(*mark)) Lower(*mark);
      mark->eraseFromParent();
    }
  }
}

}  // namespace poolproof::instrument
