#include "checker/instrument/debug_types.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/Constants.h>

#include "checker/instrument/library_files.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

constexpr StringLiteral kSmartPointers[] = {"unique_ptr", "shared_ptr"};

// Each holds a value of its first template argument, in this member or else at its start.
constexpr std::pair<StringLiteral, StringLiteral> kWrappers[] = {
    {"atomic", ""},
    {"optional", ""},
    {"_Sp_counted_ptr_inplace", "_M_impl"},
    {"_List_node", "_M_storage"},
    {"_Rb_tree_node", "_M_storage"}};

bool IsPointer(const DIType& type) {
  return type.getTag() == dwarf::DW_TAG_pointer_type ||
         type.getTag() == dwarf::DW_TAG_reference_type ||
         type.getTag() == dwarf::DW_TAG_rvalue_reference_type;
}

// Without typedefs and qualifiers.
const DIType* Underlying(const DIType* type) {
  while (isa_and_nonnull<DIDerivedType>(type) && !IsPointer(*type) &&
         type->getTag() != dwarf::DW_TAG_ptr_to_member_type) {
    type = cast<DIDerivedType>(type)->getBaseType();
  }
  return type;
}

const DIType* FirstArgumentOf(const DICompositeType& type) {
  const DITemplateParameterArray parameters = type.getTemplateParams();
  return parameters.empty() ? nullptr : parameters[0]->getType();
}

uint64_t OffsetOf(const DICompositeType& type, StringRef name) {
  for (const DINode* node : type.getElements()) {
    const auto* const member = dyn_cast<DIDerivedType>(node);
    if (member != nullptr && member->getName() == name) return member->getOffsetInBits() / 8;
  }
  return 0;
}

const char* KindOf(const DIBasicType& type) {
  if (type.getEncoding() == dwarf::DW_ATE_boolean) return "bool";
  if (type.getEncoding() == dwarf::DW_ATE_float) return "float";
  return type.getSignedness() == DIBasicType::Signedness::Signed ? "signed" : "unsigned";
}

json::Value Member(StringRef name, int64_t offset, int64_t type) {
  return json::Array{name.str(), offset, type};
}

}  // namespace

StringRef PlainNameOf(const DIType& type) { return type.getName().split('<').first; }

const DIType* PointeeOf(const DIType* type) {
  type = Underlying(type);
  return type != nullptr && IsPointer(*type) ? cast<DIDerivedType>(type)->getBaseType() : nullptr;
}

int64_t DebugTypes::IndexOf(const DIType* type) {
  type = Underlying(type);
  if (type == nullptr) return -1;
  if (const auto known = indices_.find(type); known != indices_.end()) return known->second;
  // Its place comes first, since its members may lead back to it.
  const int64_t index = indices_[type] = Append(PlainNameOf(*type), type->getSizeInBits() / 8, {});
  Layout layout = LayoutOf(*type);
  json::Array& entry = *types_[index].getAsArray();
  entry[0] = layout.kind;
  entry[3] = layout.element;
  entry[4] = std::move(layout.members);
  return index;
}

DebugTypes::Layout DebugTypes::LayoutOf(const DIType& type) {
  if (const auto* const basic = dyn_cast<DIBasicType>(&type)) return {KindOf(*basic)};
  if (IsPointer(type)) return {"pointer", IndexOf(PointeeOf(&type))};
  const auto* const composite = dyn_cast<DICompositeType>(&type);
  if (composite == nullptr) return {};
  if (type.getTag() == dwarf::DW_TAG_array_type) return LayoutOfArray(*composite);
  if (type.getTag() == dwarf::DW_TAG_enumeration_type) {
    Layout layout = {"enum"};
    for (const DINode* node : composite->getElements()) {
      const auto* const enumerator = cast<DIEnumerator>(node);
      const APInt value = enumerator->getValue().zextOrTrunc(64);
      layout.members.push_back(Member(enumerator->getName(), value.getSExtValue(), -1));
    }
    return layout;
  }
  const bool in_library = IsLibraryFile(type.getFile()) || type.getFilename().contains("/bits/");
  return in_library && PlainNameOf(type) != "pair" ? LayoutOfLibraryClass(*composite)
                                                   : LayoutOfRecord(*composite);
}

DebugTypes::Layout DebugTypes::LayoutOfArray(const DICompositeType& type) {
  const DIType* const element = Underlying(type.getBaseType());
  Layout layout = {"array", IndexOf(element)};
  uint64_t size = element != nullptr ? element->getSizeInBits() / 8 : 0;
  const DINodeArray dimensions = type.getElements();
  for (unsigned inner = dimensions.size(); inner > 1; --inner) {
    const auto* const count =
        dyn_cast_if_present<ConstantInt*>(cast<DISubrange>(dimensions[inner - 1])->getCount());
    if (count == nullptr) return {};
    size *= count->getZExtValue();
    layout = {"array", Append("", size, std::move(layout))};
  }
  return layout;
}

DebugTypes::Layout DebugTypes::LayoutOfRecord(const DICompositeType& type) {
  Layout layout = {"record"};
  for (const DINode* node : type.getElements()) {
    const auto* const member = dyn_cast<DIDerivedType>(node);
    if (member == nullptr || member->isStaticMember() || member->isBitField() ||
        member->isVirtual() || member->getTag() == dwarf::DW_TAG_friend) {
      continue;
    }
    const bool is_vtable = member->getName().starts_with("_vptr");
    layout.members.push_back(Member(is_vtable ? "vptr" : member->getName(),
                                    static_cast<int64_t>(member->getOffsetInBits() / 8),
                                    IndexOf(member->getBaseType())));
  }
  return layout;
}

DebugTypes::Layout DebugTypes::LayoutOfLibraryClass(const DICompositeType& type) {
  const StringRef name = PlainNameOf(type);
  const DIType* const argument = FirstArgumentOf(type);
  if (argument == nullptr) return {};
  if (name == "array") return {"array", IndexOf(argument)};
  if (name == "vector") return {"vector", IndexOf(argument)};
  if (is_contained(kSmartPointers, name)) return {"pointer", IndexOf(argument)};
  for (const auto& [wrapper, member] : kWrappers) {
    if (name != wrapper) continue;
    const auto offset = static_cast<int64_t>(member.empty() ? 0 : OffsetOf(type, member));
    Layout layout = {"record"};
    layout.members.push_back(Member("", offset, IndexOf(argument)));
    return layout;
  }
  return {};
}

int64_t DebugTypes::Append(StringRef name, uint64_t size, Layout layout) {
  types_.push_back(
      json::Array{layout.kind, name.str(), size, layout.element, std::move(layout.members)});
  return static_cast<int64_t>(types_.size()) - 1;
}

}  // namespace poolproof::instrument
