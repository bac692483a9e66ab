#include "checker/instrument/promotion.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "checker/instrument/checks.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

constexpr StringLiteral kGuarded = "poolproof.guarded";
constexpr StringLiteral kKept = "poolproof.kept";

void Mark(Instruction& instruction, StringRef kind) {
  instruction.setMetadata(kind, MDNode::get(instruction.getContext(), {}));
}

class Accesses {
 public:
  static bool AllowPromoting(AllocaInst& variable) {
    if (variable.hasMetadata(kKept) || !variable.isStaticAlloca()) return false;
    Accesses accesses(variable);
    return accesses.Collect(variable, 0) && !accesses.MayFollowEnd();
  }

 private:
  explicit Accesses(AllocaInst& variable)
      : layout_(variable.getDataLayout()),
        size_(variable.getAllocationSize(layout_).value_or(TypeSize::getZero())) {}

  // False if `pointer` goes out of sight or out of bounds.
  bool Collect(Value& pointer, uint64_t offset) {
    return all_of(pointer.uses(), [&](Use& use) {
      auto* const user = cast<Instruction>(use.getUser());
      const auto access = [&](uint64_t length) {
        uses_.insert(user);
        return offset <= size_ && length <= size_ - offset;
      };
      if (auto* const marker = dyn_cast<LifetimeIntrinsic>(user)) {
        (marker->getIntrinsicID() == Intrinsic::lifetime_end ? ends_ : starts_).insert(marker);
        return true;
      }
      if (auto* const step = dyn_cast<GetElementPtrInst>(user)) {
        APInt distance(64, 0);
        return step->accumulateConstantOffset(layout_, distance) &&
               Collect(*step, offset + distance.getZExtValue());
      }
      if (isa<LoadInst, StoreInst>(user)) {
        return (isa<LoadInst>(user) || use.getOperandNo() == StoreInst::getPointerOperandIndex()) &&
               access(layout_.getTypeStoreSize(getLoadStoreType(user)));
      }
      if (auto* const copy = dyn_cast<MemIntrinsic>(user)) {
        const auto* const length = dyn_cast<ConstantInt>(copy->getLength());
        return length != nullptr && access(length->getZExtValue());
      }
      // As in std::min, which picks one of two variables to read.
      if (isa<PHINode, SelectInst>(user)) {
        const auto reads = [](User* each) { return isa<LoadInst, AssumeInst>(each); };
        return all_of(user->users(), reads) && access(0) && Collect(*user, offset);
      }
      return user->isDroppable();
    });
  }

  bool MayFollowEnd() const {
    SmallSetVector<Instruction*, 16> runs(ends_.begin(), ends_.end());
    for (size_t index = 0; index < runs.size(); ++index) {
      Instruction* const first = runs[index];
      const auto follows = [&](Instruction* each) {
        return each->getParent() == first->getParent() && !each->comesBefore(first);
      };
      const auto is_revived = [&](Instruction* point) {
        return any_of(starts_, [&](Instruction* start) {
          return follows(start) && start->comesBefore(point);
        });
      };
      if (any_of(uses_, [&](Instruction* use) { return follows(use) && !is_revived(use); })) {
        return true;
      }
      if (is_revived(first->getParent()->getTerminator())) continue;
      for (BasicBlock* next : successors(first->getParent())) runs.insert(&next->front());
    }
    return false;
  }

  const DataLayout& layout_;
  const uint64_t size_;
  SmallSetVector<Instruction*, 8> uses_;
  SmallSetVector<Instruction*, 2> starts_;
  SmallSetVector<Instruction*, 2> ends_;
};

bool KeepsLoad(const User* user) {
  return isa<AssumeInst>(user) && !IsCheck(*cast<AssumeInst>(user));
}

}  // namespace

void GuardVariables(Function& function) {
  // The parameters of std::function's call, and of its kin's, reach the user's code by reference.
  const DISubprogram* const description = function.getSubprogram();
  const bool forwards = description != nullptr && description->getName() == "operator()";
  if (!IsUserCode(function) && !forwards) return;
  for (AllocaInst* variable : InstructionsOf<AllocaInst>(function)) {
    if (!isAllocaPromotable(variable)) Mark(*variable, kGuarded);
  }
}

bool IsGuarded(const AllocaInst& variable) { return variable.hasMetadata(kGuarded); }

void KeepInMemory(AllocaInst& variable) {
  Mark(variable, kGuarded);
  Mark(variable, kKept);
}

void KeepLoads(Function& function) {
  for (Instruction* instruction : InstructionsOf(function)) {
    // The load has been promoted or merged, or the assumption is one of the library's own.
    if (KeepsLoad(instruction) && !isa<LoadInst>(instruction->getOperand(1))) {
      instruction->eraseFromParent();
      continue;
    }
    auto* const load = dyn_cast<LoadInst>(instruction);
    if (load == nullptr || any_of(load->users(), KeepsLoad)) continue;
    const auto* const variable = dyn_cast<AllocaInst>(load->getPointerOperand());
    if (variable != nullptr && !IsGuarded(*variable)) continue;
    IRBuilder<> builder(load->getNextNode());
    const OperandBundleDef value("noundef", ArrayRef<Value*>(load));
    builder.CreateAssumption(builder.getTrue(), value);
  }
}

PreservedAnalyses Promotion::run(Function& function, FunctionAnalysisManager& analyses) {
  std::vector<AllocaInst*> held;
  for (Instruction& instruction : function.getEntryBlock()) {
    auto* const variable = dyn_cast<AllocaInst>(&instruction);
    if (variable != nullptr && IsGuarded(*variable)) held.push_back(variable);
  }
  const auto may_go = [](AllocaInst* variable) { return Accesses::AllowPromoting(*variable); };
  std::erase_if(held, may_go);
  // Promoting a variable that held another's address brings more accesses into sight.
  do {
    SmallVector<Instruction*> pins;
    for (AllocaInst* variable : held) {
      pins.push_back(new PtrToIntInst(variable, Type::getInt64Ty(function.getContext()), "",
                                      std::next(variable->getIterator())));
    }
    const PreservedAnalyses unchanged = SROAPass(SROAOptions::ModifyCFG).run(function, analyses);
    analyses.invalidate(function, unchanged);
    for (Instruction* pin : pins) pin->eraseFromParent();
    // It turns a copy into loads.
    if (!unchanged.areAllPreserved()) KeepLoads(function);
  } while (std::erase_if(held, may_go) > 0);
  PreservedAnalyses preserved;
  preserved.preserveSet<CFGAnalyses>();
  return preserved;
}

}  // namespace poolproof::instrument
