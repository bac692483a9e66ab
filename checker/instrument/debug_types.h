// The layouts from which a report names an address. Each is, in JSON,
//
//   [kind, name, size, element type or -1, [[member's name, offset, type]...]]
//
//   signed, unsigned, bool, float
//   enum       its members are the enumerators, with their values as offsets
//   pointer    raw or smart, to `element`
//   array, vector
//   record     a member with no name is a base class, or the value in a wrapper like std::atomic
//   opaque     any other library type, such as std::mutex

#ifndef POOLPROOF_CHECKER_INSTRUMENT_DEBUG_TYPES_H_
#define POOLPROOF_CHECKER_INSTRUMENT_DEBUG_TYPES_H_

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/JSON.h>

#include <cstdint>
#include <utility>

namespace poolproof::instrument {

// Without template arguments.
llvm::StringRef PlainNameOf(const llvm::DIType& type);

// Null unless `type` is a raw pointer.
const llvm::DIType* PointeeOf(const llvm::DIType* type);

class DebugTypes {
 public:
  // Adds the type and those it leads to. Null gives -1.
  int64_t IndexOf(const llvm::DIType* type);

  llvm::json::Array Take() { return std::move(types_); }

 private:
  struct Layout {
    const char* kind = "opaque";
    int64_t element = -1;
    llvm::json::Array members = {};
  };

  Layout LayoutOf(const llvm::DIType& type);
  Layout LayoutOfArray(const llvm::DICompositeType& type);
  Layout LayoutOfRecord(const llvm::DICompositeType& type);
  Layout LayoutOfLibraryClass(const llvm::DICompositeType& type);
  int64_t Append(llvm::StringRef name, uint64_t size, Layout layout);

  llvm::DenseMap<const llvm::DIType*, int64_t> indices_;
  llvm::json::Array types_;
};

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_DEBUG_TYPES_H_
