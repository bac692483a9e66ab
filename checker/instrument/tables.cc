#include "checker/instrument/tables.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {
namespace {

constexpr llvm::StringLiteral kCovered = "covered.blocks";

Origin OriginOf(const llvm::DILocation* location) {
  while (location != nullptr && IsInterceptFile(location->getFile())) {
    location = location->getInlinedAt();
  }
  if (location == nullptr) return Origin::kLibrary;
  if (!IsLibraryFile(location->getFile())) return Origin::kUser;
  return location->getFilename().ends_with("/bits/std_thread.h") ? Origin::kThreadStart
                                                                 : Origin::kLibrary;
}

}  // namespace

Site Tables::AddSite(const llvm::Instruction& instruction, const llvm::DIVariable* variable) {
  llvm::Constant* const handlers = handlers_.lookup(&instruction);
  handlers_by_site_.push_back(handlers != nullptr ? handlers : Null());
  origins_.push_back(static_cast<uint8_t>(OriginOf(instruction.getDebugLoc())));
  return debug_.AddSite(&instruction, variable);
}

void Tables::AddVariable(llvm::GlobalVariable& variable, Address address, uint64_t size) {
  llvm::SmallVector<llvm::DIGlobalVariableExpression*> descriptions;
  variable.getDebugInfo(descriptions);
  handlers_by_site_.push_back(Null());
  origins_.push_back(static_cast<uint8_t>(Origin::kUser));
  const Site site =
      debug_.AddSite(nullptr, descriptions.empty() ? nullptr : descriptions[0]->getVariable());

  llvm::Constant* const value = variable.getInitializer();
  llvm::Constant* const initial = value->isNullValue() ? Null() : ConstantGlobal(value);
  (variable.isThreadLocal() ? thread_locals_ : globals_)
      .push_back(
          llvm::ConstantStruct::getAnon({Int64(address), Int64(size), initial, Int64(site)}));
}

llvm::Constant* Tables::AddBlock(const llvm::BasicBlock& block) {
  debug_.AddBlock(block);
  llvm::Type* const byte = llvm::Type::getInt8Ty(module_.getContext());
  return llvm::ConstantExpr::getGetElementPtr(byte, module_.getOrInsertGlobal(kCovered, byte),
                                              Int64(block_count_++));
}

void Tables::Emit(bool is_optimised) {
  llvm::LLVMContext& context = module_.getContext();
  llvm::Type* const byte = llvm::Type::getInt8Ty(context);
  auto* const covered = llvm::cast<llvm::GlobalVariable>(module_.getOrInsertGlobal(kCovered, byte));
  llvm::Type* const bytes = llvm::ArrayType::get(byte, block_count_);
  auto* const defined =
      new llvm::GlobalVariable(module_, bytes, false, llvm::GlobalValue::InternalLinkage,
                               llvm::Constant::getNullValue(bytes));
  covered->replaceAllUsesWith(defined);
  covered->eraseFromParent();

  llvm::Constant* const program = llvm::ConstantStruct::getAnon(
      {ArrayOf(globals_), Int64(globals_.size()), ArrayOf(thread_locals_),
       Int64(thread_locals_.size()), ArrayOf(handlers_by_site_),
       ConstantGlobal(llvm::ConstantDataArray::get(context, origins_)), defined,
       Int64(block_count_), Int64(is_optimised ? 1 : 0),
       ConstantGlobal(llvm::ConstantDataArray::getString(context, debug_.Serialize()))});
  auto* const symbol = llvm::cast<llvm::GlobalVariable>(
      module_.getOrInsertGlobal("poolproof_program", program->getType()));
  symbol->setInitializer(program);
  symbol->setConstant(true);
}

llvm::Constant* Tables::ConstantGlobal(llvm::Constant* value) {
  return new llvm::GlobalVariable(module_, value->getType(), /*isConstant=*/true,
                                  llvm::GlobalValue::PrivateLinkage, value);
}

llvm::Constant* Tables::Int64(uint64_t value) {
  return llvm::ConstantInt::get(llvm::Type::getInt64Ty(module_.getContext()), value);
}

llvm::Constant* Tables::Null() {
  return llvm::ConstantPointerNull::get(llvm::PointerType::getUnqual(module_.getContext()));
}

llvm::Constant* Tables::ArrayOf(const std::vector<llvm::Constant*>& elements) {
  if (elements.empty()) return Null();
  return ConstantGlobal(llvm::ConstantArray::get(
      llvm::ArrayType::get(elements[0]->getType(), elements.size()), elements));
}

}  // namespace poolproof::instrument
