#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include <stdexcept>

#include "checker/instrument/checks.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

constexpr uint64_t kMaxBytes = uint64_t{1} << 30;
constexpr uint64_t kMaxThreadLocalBytes = uint64_t{1} << 20;

// Adds the start of the running thread's variables to each use, whose address becomes an offset.
void MakeRelative(GlobalVariable& variable) {
  convertUsersOfConstantsToInstructions({&variable});
  for (Use* use : SmallVector<Use*>(make_pointer_range(variable.uses()))) {
    auto* const user = dyn_cast<Instruction>(use->getUser());
    if (user == nullptr) continue;
    const auto* const phi = dyn_cast<PHINode>(user);
    IRBuilder<> builder(phi != nullptr ? phi->getIncomingBlock(*use)->getTerminator() : user);
    Value* const start = HookVariable(*variable.getParent(), POOLPROOF_HOOK(thread_locals));
    use->set(builder.CreatePtrAdd(Own(builder.CreateLoad(builder.getPtrTy(), start)),
                                  builder.CreatePtrToInt(&variable, builder.getInt64Ty())));
    const auto* const call = dyn_cast<IntrinsicInst>(user);
    if (call != nullptr && call->getIntrinsicID() == Intrinsic::threadlocal_address) {
      user->replaceAllUsesWith(use->get());
      user->eraseFromParent();
    }
  }
}

// LLVM describes only symbols to a debugger, so the address becomes `symbol * 0 + address`.
void TellDebugger(GlobalVariable& variable, Address address) {
  LLVMContext& context = variable.getContext();
  Constant* const zero = ConstantInt::getFalse(context);
  SmallVector<DIGlobalVariableExpression*> descriptions;
  variable.getDebugInfo(descriptions);
  for (const DIGlobalVariableExpression* each : descriptions) {
    auto* const symbol = new GlobalVariable(*variable.getParent(), zero->getType(),
                                            /*isConstant=*/true, GlobalValue::PrivateLinkage, zero);
    SmallVector<uint64_t> place = {dwarf::DW_OP_lit0, dwarf::DW_OP_mul, dwarf::DW_OP_plus_uconst,
                                   address};
    append_range(place, each->getExpression()->getElements());
    symbol->addDebugInfo(DIGlobalVariableExpression::get(context, each->getVariable(),
                                                         DIExpression::get(context, place)));
  }
}

// Constants stay where they are, so the machine is told where each ends.
void SeparateConstants(Module& module) {
  IRBuilder<> builder(module.getContext());
  Constant* const gap =
      Constant::getNullValue(ArrayType::get(builder.getInt8Ty(), kGapAfterConstant));
  std::vector<Constant*> fields;
  for (GlobalVariable* plain : SmallVector<GlobalVariable*>(make_pointer_range(module.globals()))) {
    if (!IsConstantData(*plain)) continue;
    Constant* const value = ConstantStruct::getAnon({plain->getInitializer(), gap});
    auto* const padded = new GlobalVariable(module, value->getType(), /*isConstant=*/true,
                                            plain->getLinkage(), value);
    padded->setAlignment(plain->getAlign());
    padded->copyMetadata(plain, 0);
    padded->takeName(plain);
    fields.push_back(padded);
    fields.push_back(
        builder.getInt64(module.getDataLayout().getTypeAllocSize(plain->getValueType())));
    plain->replaceAllUsesWith(padded);
    plain->eraseFromParent();
  }
  const auto define = [&](Hook hook, Constant* value) {
    auto* const variable = cast<GlobalVariable>(HookVariable(module, hook));
    variable->setInitializer(value);
    variable->setConstant(true);
  };
  Constant* const table = ConstantStruct::getAnon(module.getContext(), fields);
  define(POOLPROOF_HOOK(constants),
         new GlobalVariable(module, table->getType(), true, GlobalValue::PrivateLinkage, table));
  define(POOLPROOF_HOOK(constant_count), builder.getInt64(fields.size() / 2));
}

}  // namespace

void MoveGlobals(Module& module, Tables& tables) {
  struct Move {
    GlobalVariable* variable;
    Address address;
    uint64_t size;
  };
  // These lists may hold only symbols, which a moved variable no longer is.
  removeFromUsedLists(module, [](const Constant* member) { return isa<GlobalVariable>(member); });

  std::vector<Move> moves;
  Address next_global = kGlobalsStart;
  Address next_thread_local = 0;
  for (GlobalVariable& variable : module.globals()) {
    if (variable.isDeclaration() || variable.getName().starts_with("llvm.")) continue;
    if (variable.isConstant() && !variable.isThreadLocal()) continue;
    if (variable.isThreadLocal()) MakeRelative(variable);
    Address& next = variable.isThreadLocal() ? next_thread_local : next_global;
    const Address address =
        alignTo(next + kRedZone, std::max(Align(8), variable.getAlign().valueOrOne()));
    const uint64_t size = module.getDataLayout().getTypeAllocSize(variable.getValueType());
    moves.push_back({&variable, address, size});
    next = address + size;
  }
  if (next_global - kGlobalsStart > kMaxBytes || next_thread_local > kMaxThreadLocalBytes) {
    throw std::runtime_error("the program has over 1 GB of globals or 1 MB of thread-locals");
  }

  // First, because one variable's initial value may hold another's address.
  IRBuilder<> builder(module.getContext());
  for (const Move& move : moves) {
    move.variable->replaceAllUsesWith(
        ConstantExpr::getIntToPtr(builder.getInt64(move.address), builder.getPtrTy()));
  }
  for (const Move& move : moves) {
    tables.AddVariable(*move.variable, move.address, move.size);
    if (!move.variable->isThreadLocal()) TellDebugger(*move.variable, move.address);
    move.variable->eraseFromParent();
  }
  SeparateConstants(module);
}

}  // namespace poolproof::instrument
