#include "checker/instrument/unset_marks.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ReplaceConstant.h>

#include <string>

#include "checker/abi/unset.h"
#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

constexpr StringLiteral kMarkPrefix = "unset.";
constexpr size_t kMaxNamedParts = 32;

// The variable that the instruction marks, or null if it is no mark.
const GlobalVariable* NameIn(const Value& instruction) {
  const auto* const fill = dyn_cast<MemSetInst>(&instruction);
  const auto* const byte = fill != nullptr ? dyn_cast<PtrToIntOperator>(fill->getValue()) : nullptr;
  const auto* const name =
      byte != nullptr ? dyn_cast<GlobalVariable>(byte->getOperand(0)) : nullptr;
  return name != nullptr && name->getName().starts_with(kMarkPrefix) ? name : nullptr;
}

struct Part {
  std::string name;
  const DIType* type;
  uint64_t offset;
  uint64_t size;
};

// The variable and then its members and elements, so that the optimiser takes no two for equal.
std::vector<Part> NamedParts(Part variable) {
  std::vector<Part> parts = {std::move(variable)};
  for (size_t index = 0; index < parts.size() && parts.size() < kMaxNamedParts; ++index) {
    const Part whole = parts[index];
    const auto* const type = dyn_cast_or_null<DICompositeType>(Unqualified(whole.type));
    if (type == nullptr) continue;
    if (type->getTag() == dwarf::DW_TAG_array_type) {
      const uint64_t size = Unqualified(type->getBaseType())->getSizeInBits() / 8;
      if (size == 0 || whole.size / size > kMaxNamedParts) continue;
      for (uint64_t each = 0; each < whole.size / size; ++each) {
        parts.push_back({whole.name + "[" + std::to_string(each) + "]", type->getBaseType(),
                         whole.offset + each * size, size});
      }
    } else if (!IsLibraryFile(type->getFile())) {
      for (const DIDerivedType* part : PartsOf(*type)) {
        if (part->isBitField() || part->getSizeInBits() == 0) continue;
        parts.push_back({whole.name + (part->getName().empty() ? "" : ".") + part->getName().str(),
                         part->getBaseType(), whole.offset + part->getOffsetInBits() / 8,
                         part->getSizeInBits() / 8});
      }
    }
  }
  return parts;
}

// A function in C may end without setting it.
bool HoldsResult(const AllocaInst& variable) {
  const DISubprogram* const function = variable.getFunction()->getSubprogram();
  const auto returns = [](const User* load) { return any_of(load->users(), IsaPred<ReturnInst>); };
  return function != nullptr && function->getUnit() != nullptr &&
         dwarf::isC(static_cast<dwarf::SourceLanguage>(
             function->getUnit()->getSourceLanguage().getUnversionedName())) &&
         any_of(variable.users(), returns);
}

std::string NameOfTemporary(const AllocaInst& variable) {
  const auto* const type = dyn_cast<StructType>(variable.getAllocatedType());
  if (type == nullptr || !type->hasName())
    return HoldsResult(variable) ? "a result" : "a temporary";
  // As in "struct.Task.1".
  return "a temporary " + type->getName().split('.').second.split('.').first.str();
}

void MarkLocal(AllocaInst& variable) {
  const uint64_t size =
      variable.getAllocationSize(variable.getDataLayout()).value_or(TypeSize::getZero());
  const auto records = findDVRDeclares(&variable);
  // With an expression, it may only point to the variable, as to one that the caller receives.
  const bool is_described =
      !records.empty() && records.front()->getExpression()->getNumElements() == 0;
  const DILocalVariable* const description =
      is_described ? records.front()->getVariable() : nullptr;
  const bool is_users = description != nullptr && !description->getName().empty() &&
                        !IsLibraryFile(description->getFile());
  if (size == 0 || (description != nullptr && description->isParameter())) return;
  // Any object may be left unset by its constructor, but the compiler and the library set scalars.
  if (!is_users && !variable.getAllocatedType()->isAggregateType() && !HoldsResult(variable))
    return;

  std::vector<Instruction*> starts;
  for (User* user : variable.users()) {
    auto* const start = dyn_cast<LifetimeIntrinsic>(user);
    if (start != nullptr && start->getIntrinsicID() == Intrinsic::lifetime_start) {
      starts.push_back(start->getNextNode());
    }
  }
  if (starts.empty()) {
    Instruction* start = &variable;
    while (isa<AllocaInst>(start)) start = start->getNextNode();
    starts.push_back(start);
  }
  const std::vector<Part> parts =
      is_users ? NamedParts({description->getName().str(), description->getType(), 0, size})
               : std::vector<Part>{{NameOfTemporary(variable), nullptr, 0, size}};
  for (Instruction* start : starts) {
    IRBuilder<> builder(start);
    for (const Part& part : parts) AddMark(builder, &variable, part.offset, part.size, part.name);
  }
}

// Whether the same bytes end again before anything could use them.
bool IsRepeated(const MemSetInst& mark) {
  struct Range {
    explicit Range(const MemSetInst& fill)
        : base(GetPointerBaseWithConstantOffset(fill.getRawDest(), start, fill.getDataLayout())),
          end(start + cast<ConstantInt>(fill.getLength())->getSExtValue()) {}
    int64_t start = 0;
    const Value* base;
    int64_t end;
  };
  const Range range(mark);
  for (const Instruction* next = mark.getNextNode(); next != nullptr; next = next->getNextNode()) {
    if (NameIn(*next) == NameIn(mark)) {
      const Range later(*cast<MemSetInst>(next));
      if (later.base == range.base && later.start <= range.start && range.end <= later.end) {
        return true;
      }
    } else if (next->isLifetimeStartOrEnd()) {
      if (next->getOperand(0) == range.base) return true;
    } else if (next->mayReadFromMemory()) {
      break;
    }
  }
  return false;
}

// SROA leaves padding and unused members in memory for the sake of their marks.
void EraseIfOnlyMarked(AllocaInst& variable) {
  const auto is_idle = [](const User* user) {
    return NameIn(*user) != nullptr || isa<LifetimeIntrinsic>(user);
  };
  if (!all_of(variable.users(), is_idle)) return;
  while (!variable.use_empty()) variable.user_back()->eraseFromParent();
  variable.eraseFromParent();
}

void LowerMarksOnMemory(Function& function, Tables& tables) {
  for (AllocaInst* variable : InstructionsOf<AllocaInst>(function)) {
    if (!IsOwn(*variable)) EraseIfOnlyMarked(*variable);
  }
  for (MemSetInst* mark : InstructionsOf<MemSetInst>(function)) {
    const GlobalVariable* const name = NameIn(*mark);
    if (name == nullptr) continue;
    // The machine itself makes a new variable unset.
    if (name->getName().drop_front(kMarkPrefix.size()) == kEndedName && !IsRepeated(*mark)) {
      IRBuilder<> builder(mark);
      Own(CallHook(
          builder, POOLPROOF_HOOK(end),
          {mark->getRawDest(), mark->getLength(), builder.getInt32(tables.AddSite(*mark))}));
    }
    mark->eraseFromParent();
  }
}

}  // namespace

const DIType* Unqualified(const DIType* type) {
  static constexpr dwarf::Tag kTags[] = {dwarf::DW_TAG_typedef, dwarf::DW_TAG_const_type,
                                         dwarf::DW_TAG_volatile_type, dwarf::DW_TAG_atomic_type};
  while (type != nullptr && is_contained(kTags, type->getTag())) {
    type = cast<DIDerivedType>(type)->getBaseType();
  }
  return type;
}

std::vector<const DIDerivedType*> PartsOf(const DICompositeType& type) {
  std::vector<const DIDerivedType*> parts;
  for (const DINode* element : type.getElements()) {
    const auto* const part = dyn_cast<DIDerivedType>(element);
    if (part == nullptr || part->isStaticMember() || part->isVirtual()) continue;
    if (part->getTag() == dwarf::DW_TAG_member || part->getTag() == dwarf::DW_TAG_inheritance) {
      parts.push_back(part);
    }
  }
  return parts;
}

void AddMark(IRBuilder<>& builder, Value* object, uint64_t offset, uint64_t size, StringRef name) {
  const std::string symbol = (kMarkPrefix + name).str();
  GlobalVariable* text = builder.GetInsertBlock()->getModule()->getNamedGlobal(symbol);
  if (text == nullptr) text = builder.CreateGlobalString(name, symbol);
  if (offset != 0) object = builder.CreateInBoundsPtrAdd(object, builder.getInt64(offset));
  builder.CreateMemSet(object, builder.CreatePtrToInt(text, builder.getInt8Ty()), size, {});
}

void MarkLocals(Module& module) {
  for (Function& function : module) {
    for (AllocaInst* variable : InstructionsOf<AllocaInst>(function)) MarkLocal(*variable);
  }
}

std::vector<Instruction*> LowerMarks(Module& module, Tables& tables) {
  for (Function& function : module) LowerMarksOnMemory(function, tables);

  std::vector<Constant*> names;
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getName().starts_with(kMarkPrefix)) names.push_back(&variable);
  }
  convertUsersOfConstantsToInstructions(names);
  // That gives each edge an instruction of its own, even where two come from one block.
  for (Function& function : module) {
    for (PHINode* phi : InstructionsOf<PHINode>(function)) {
      for (Use& incoming : phi->incoming_values()) {
        incoming = phi->getIncomingValueForBlock(phi->getIncomingBlock(incoming));
      }
    }
  }

  std::vector<Instruction*> marks;
  for (Constant* name : names) {
    for (User* user : name->users()) {
      if (auto* const mark = dyn_cast<Instruction>(user)) marks.push_back(mark);
    }
  }
  return marks;
}

}  // namespace poolproof::instrument
