// Makes a broken precondition of the standard library a `misuse`.

#include <llvm/Analysis/ValueTracking.h>

#include "checker/abi/unset.h"
#include "checker/instrument/checks.h"
#include "checker/instrument/unset_marks.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

// One that libstdc++ does not assert. checker/intercept/preconditions.cc defines the check.
struct Precondition {
  StringLiteral mangled_class;
  StringLiteral method;
  size_t parameter_count;  // With `this`, which is the first.
  StringLiteral check;
};

constexpr StringLiteral kList = "St7__cxx114listI";
constexpr StringLiteral kDeque = "St5dequeI";
constexpr StringLiteral kBits = "St6vectorIb";

constexpr Precondition kPreconditions[] = {
    {kList, "front", 1, "list_has_element"},
    {kList, "back", 1, "list_has_element"},
    {kList, "pop_front", 1, "list_has_element"},
    {kList, "pop_back", 1, "list_has_element"},
    {kList, "erase", 2, "list_can_erase"},
    {"St14_List_iteratorI", "operator*", 1, "list_position"},
    {"St14_List_iteratorI", "operator->", 1, "list_position"},
    {"St20_List_const_iteratorI", "operator*", 1, "list_position"},
    {"St20_List_const_iteratorI", "operator->", 1, "list_position"},
    {"St17_Rb_tree_iteratorI", "operator*", 1, "tree_position"},
    {"St17_Rb_tree_iteratorI", "operator->", 1, "tree_position"},
    {"St23_Rb_tree_const_iteratorI", "operator*", 1, "tree_position"},
    {"St23_Rb_tree_const_iteratorI", "operator->", 1, "tree_position"},
    {kBits, "front", 1, "bits_have_element"},
    {kBits, "back", 1, "bits_have_element"},
    {kBits, "pop_back", 1, "bits_have_element"},
    {kBits, "operator[]", 2, "bits_have_index"},
    {"St6vectorI", "erase", 2, "vector_can_erase"},
    {kDeque, "erase", 2, "deque_can_erase"},
    {"St17basic_string_viewI", "remove_suffix", 2, "view_has_length"},
};

// The check receives the end of the object, as an allocator may come before the other members.
void Require(Function& method, const Precondition& precondition) {
  SmallVector<Value*> arguments;
  for (Argument& parameter : method.args()) {
    if (!parameter.hasStructRetAttr()) arguments.push_back(&parameter);
  }
  if (arguments.size() != precondition.parameter_count) return;
  const auto& object = *cast<Argument>(arguments.front());
  const uint64_t size =
      std::max(object.getDereferenceableBytes(), object.getDereferenceableOrNullBytes());
  BasicBlock& entry = method.getEntryBlock();
  IRBuilder<> builder(&entry, entry.getFirstNonPHIOrDbgOrAlloca());
  DISubprogram* const description = method.getSubprogram();
  builder.SetCurrentDebugLocation(
      DILocation::get(method.getContext(), description->getLine(), 0, description));
  arguments.front() = builder.CreatePtrAdd(arguments.front(), builder.getInt64(size));
  const SmallVector<Type*> types(map_range(arguments, [](Value* each) { return each->getType(); }));
  const FunctionCallee check =
      method.getParent()->getOrInsertFunction(("poolproof_require_" + precondition.check).str(),
                                              FunctionType::get(builder.getVoidTy(), types, false));
  builder.CreateCall(check, arguments)->setDoesNotThrow();
}

// An element without a destructor is gone too, once a deque has removed it.
void EndPoppedElement(Function& pop) {
  for (CallBase* call : InstructionsOf<CallBase>(pop)) {
    const Function* const callee = call->getCalledFunction();
    const DISubprogram* const destroy = callee != nullptr ? callee->getSubprogram() : nullptr;
    if (destroy == nullptr || !destroy->getName().starts_with("destroy<")) continue;
    const DIType* const element = Unqualified(PointeeOf(destroy->getType()->getTypeArray()[2]));
    if (element == nullptr || (element->getFlags() & DINode::FlagNonTrivial) != 0) continue;
    const uint64_t size = element->getSizeInBits() / 8;
    IRBuilder<> builder(call);
    if (size > 0) AddMark(builder, call->getArgOperand(1), 0, size, kEndedName);
  }
}

// Such as "queue::pop".
std::string NameOf(const DISubprogram& function) {
  const auto plain = [](StringRef name) { return name.split('<').first; };
  const StringRef name = function.getName();
  const StringRef method = name.starts_with("operator") ? name : plain(name);
  const auto* const owner = dyn_cast_or_null<DIType>(function.getScope());
  if (owner == nullptr) return method.str();
  const StringRef type = StringSwitch<StringRef>(plain(owner->getName()))
                             .Case("_Optional_base_impl", "optional")
                             .Case("__shared_ptr_access", "shared_ptr")
                             .Case("__atomic_base", "atomic")
                             .Case("_Rb_tree", "map or set")
                             .Default(plain(owner->getName()));
  return (type + "::" + method).str();
}

std::string Explain(const DISubprogram& function, StringRef condition) {
  const std::string call = "calling " + NameOf(function);
  if (condition.ends_with("_M_is_engaged()")) return "using the value of an empty optional";
  if (is_contained({"!this->empty()", "!empty()", "this->_M_len > 0"}, condition)) {
    return call + " when it is empty";
  }
  if (is_contained({"get() != pointer()", "_M_get() != nullptr"}, condition)) {
    return call + " when it is null";
  }
  if (condition == "__position != end()") return call + " on end()";
  if (function.getName() == "operator[]") return call + " with an index past its end";
  return call + " without its precondition, " + condition.str();
}

}  // namespace

void AddPreconditions(Module& module) {
  for (Function& function : module) {
    StringRef name = function.getName();
    if (function.isDeclaration() || function.getSubprogram() == nullptr) continue;
    if (!name.consume_front("_ZNK") && !name.consume_front("_ZN")) continue;
    if (name.starts_with(kDeque) && function.getSubprogram()->getName().starts_with("pop_")) {
      EndPoppedElement(function);
    }
    for (const Precondition& precondition : kPreconditions) {
      if (name.starts_with(precondition.mangled_class) &&
          function.getSubprogram()->getName() == precondition.method) {
        Require(function, precondition);
      }
    }
  }
}

void LowerLibraryAssertions(Module& module) {
  Function* const handler = module.getFunction("_ZSt21__glibcxx_assert_failPKciS0_S0_");
  if (handler == nullptr) return;
  for (User* user : make_early_inc_range(handler->users())) {
    auto* const call = dyn_cast<CallInst>(user);
    if (call == nullptr || call->getFunction()->getSubprogram() == nullptr) continue;
    StringRef condition;
    getConstantStringInfo(call->getArgOperand(3), condition);
    IRBuilder<> builder(call);
    Fail(builder, Verdict::kMisuse, Explain(*call->getFunction()->getSubprogram(), condition));
    call->eraseFromParent();
  }
}

}  // namespace poolproof::instrument
