// Writes the code that computes shadows and sources (see abi/unset.h), for the values that need it.

#ifndef POOLPROOF_CHECKER_INSTRUMENT_SHADOWS_H_
#define POOLPROOF_CHECKER_INSTRUMENT_SHADOWS_H_

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/IRBuilder.h>

#include "checker/instrument/unset_flow.h"

namespace poolproof::instrument {

// A source only goes into a report, so no state needs to hold one.
bool IsSource(const llvm::Value& value);

class Shadows {
 public:
  Shadows(const llvm::DataLayout& layout, const UnsetFlow& flow) : layout_(layout), flow_(flow) {}

  // An integer that is laid out as the value is in memory.
  llvm::IntegerType* TypeFor(const llvm::Value& value) const;

  // For the values that come from outside: marks, loads, arguments and results. An instruction
  // that is given as `source` must serve nothing else.
  void Define(const llvm::Value& value, llvm::Value* shadow, llvm::Value* source);

  llvm::Value* Of(const llvm::Use& use);
  llvm::Value* SourceOf(const llvm::Use& use);

 private:
  using Builder = llvm::IRBuilder<>;
  using Table = llvm::DenseMap<const llvm::Value*, llvm::Value*>;

  llvm::Value* Merge(llvm::PHINode& phi, llvm::Type* type, Table& table,
                     llvm::Value* (Shadows::*of)(const llvm::Use&));
  llvm::Value* Compute(llvm::Instruction& instruction);
  llvm::Value* OfBitwise(Builder& builder, llvm::Instruction& instruction);
  llvm::Value* OfShift(Builder& builder, llvm::Instruction& shift);
  llvm::Value* OfInsertion(Builder& builder, llvm::InsertValueInst& insertion);
  llvm::Value* OfRearrangement(Builder& builder, llvm::Instruction& instruction);
  llvm::Value* AllIfAny(Builder& builder, llvm::Instruction& instruction);
  uint64_t BitOffset(llvm::Type* aggregate, llvm::ArrayRef<unsigned> indices) const;

  const llvm::DataLayout& layout_;
  const UnsetFlow& flow_;
  Table shadows_;
  Table sources_;
};

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_SHADOWS_H_
