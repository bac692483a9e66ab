// Marks the bytes of each object as ended when its destructor returns, and those of its members
// that have no destructor to call at the point where theirs would have run.

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/Instructions.h>

#include <map>
#include <optional>

#include "checker/abi/unset.h"
#include "checker/instrument/passes.h"
#include "checker/instrument/unset_marks.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

// The C++ ABI's endings for the destructors that do not free.
constexpr StringLiteral kCompleteDestructor = "D1Ev";
constexpr StringLiteral kBaseDestructor = "D2Ev";

bool IsDestructor(const Function& function, StringRef kind) {
  const DISubprogram* const description = function.getSubprogram();
  return description != nullptr && description->getName().starts_with("~") &&
         description->getLinkageName().ends_with(kind);
}

const DICompositeType* AsClass(const DIType* type) {
  const auto* const record = dyn_cast_or_null<DICompositeType>(Unqualified(type));
  if (record == nullptr || record->getTag() == dwarf::DW_TAG_enumeration_type) return nullptr;
  return record->getTag() == dwarf::DW_TAG_array_type ? AsClass(record->getBaseType()) : record;
}

const DICompositeType* ClassOf(const Function& destructor) {
  return AsClass(dyn_cast_or_null<DIType>(destructor.getSubprogram()->getScope()));
}

bool IsUnion(const DIType* type) { return type->getTag() == dwarf::DW_TAG_union_type; }

// An empty class may lie on top of another object, and an anonymous union's member outlives it.
bool OwnsBytes(const DIDerivedType* part) {
  const DICompositeType* const type = AsClass(part->getBaseType());
  if (type == nullptr) return true;
  if (type->isForwardDecl()) return std::max(part->getSizeInBits(), type->getSizeInBits()) > 8;
  return !(IsUnion(type) && part->getName().empty()) && any_of(PartsOf(*type), OwnsBytes);
}

// How many bytes the function ends: none unless it is a destructor. Clang's promise about `this`
// leaves out the virtual bases and the padding that a derived class may use.
uint64_t BytesEndedBy(const Function* function) {
  if (function == nullptr || function->isDeclaration()) return 0;
  if (!IsDestructor(*function, kCompleteDestructor) && !IsDestructor(*function, kBaseDestructor)) {
    return 0;
  }
  const uint64_t size = function->getParamDereferenceableBytes(0);
  const DICompositeType* const type = ClassOf(*function);
  if (type == nullptr || type->isForwardDecl()) return size > 1 ? size : 0;
  return !IsUnion(type) && any_of(PartsOf(*type), OwnsBytes) ? size : 0;
}

const Function* CalleeOf(const CallBase& call) {
  return dyn_cast<Function>(call.getCalledOperand()->stripPointerCastsAndAliases());
}

void End(Instruction& before, Value* object, uint64_t start, uint64_t end) {
  IRBuilder<> builder(&before);
  if (start < end) AddMark(builder, object, start, end - start, kEndedName);
}

// Where `pointer` is within `*this`. For the loop over an array, that is its last element.
std::optional<uint64_t> OffsetInThis(Function& destructor, const Value* pointer) {
  APInt offset(64, 0);
  const auto strip = [&](const Value* value) {
    return value->stripAndAccumulateConstantOffsets(destructor.getDataLayout(), offset, true);
  };
  pointer = strip(pointer);
  if (const auto* const loop = dyn_cast<PHINode>(pointer)) pointer = strip(loop->getOperand(0));
  const auto* const load = dyn_cast<LoadInst>(pointer);
  const bool is_this = load != nullptr && any_of(destructor.getArg(0)->users(), [&](User* user) {
                         return getLoadStorePointerOperand(user) == load->getPointerOperand();
                       });
  return is_this ? std::optional(offset.getZExtValue()) : std::nullopt;
}

// The calls that destroy members and bases, by offset. Clang places them at the closing brace.
std::multimap<uint64_t, CallBase*> ImplicitCalls(Function& destructor, const DebugLoc& brace) {
  std::multimap<uint64_t, CallBase*> calls;
  for (CallBase* call : InstructionsOf<CallBase>(destructor)) {
    const DebugLoc& place = call->getDebugLoc();
    if (!place || place.getLine() != brace.getLine() || place.getCol() != brace.getCol()) continue;
    if (BytesEndedBy(CalleeOf(*call)) == 0) continue;
    if (const auto offset = OffsetInThis(destructor, call->getArgOperand(0))) {
      calls.emplace(*offset, call);
    }
  }
  return calls;
}

// Members go in reverse order, and then bases. The standard does not say when in all this a scalar
// member ends, so it lasts until the bases go.
void EndMembers(Function& destructor, const DICompositeType& type, const DebugLoc& brace) {
  std::vector<const DIDerivedType*> members = PartsOf(type);
  std::erase_if(members, [](const DIDerivedType* part) {
    return part->getTag() != dwarf::DW_TAG_member || part->isArtificial() || !OwnsBytes(part);
  });
  const auto calls = ImplicitCalls(destructor, brace);
  for (const auto& [offset, call] : calls) {
    const auto previous = calls.upper_bound(offset);
    for (const DIDerivedType* member : members) {
      const uint64_t start = member->getOffsetInBits() / 8;
      const uint64_t end = start + member->getSizeInBits() / 8;
      const bool destroys_base = offset < members.front()->getOffsetInBits() / 8;
      const bool goes_now = AsClass(member->getBaseType()) != nullptr && start > offset &&
                            (previous == calls.end() || end <= previous->first);
      if (destroys_base || goes_now) End(*call, destructor.getArg(0), start, end);
    }
  }
}

}  // namespace

void MarkDestructors(Module& module) {
  for (Function& function : module) {
    // Clang calls the base's destructor in place of one that would do nothing else.
    for (CallBase* call : InstructionsOf<CallBase>(function)) {
      if (const uint64_t size = BytesEndedBy(CalleeOf(*call))) {
        End(*call, call->getArgOperand(0), size, call->getParamDereferenceableBytes(0));
      }
    }
    const uint64_t size = BytesEndedBy(&function);
    if (size == 0) continue;
    const DICompositeType* const type = ClassOf(function);
    for (ReturnInst* exit : InstructionsOf<ReturnInst>(function)) {
      if (IsDestructor(function, kBaseDestructor) && type != nullptr && exit->getDebugLoc() &&
          !IsLibraryFile(type->getFile())) {
        EndMembers(function, *type, exit->getDebugLoc());
      }
      End(*exit, function.getArg(0), 0, size);
    }
  }
}

}  // namespace poolproof::instrument
