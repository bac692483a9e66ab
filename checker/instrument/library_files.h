// Tells the standard library's code, and the checker's stand-ins for it, from the user's.

#ifndef POOLPROOF_CHECKER_INSTRUMENT_LIBRARY_FILES_H_
#define POOLPROOF_CHECKER_INSTRUMENT_LIBRARY_FILES_H_

#include <llvm/IR/DebugInfoMetadata.h>

#include <string>
#include <vector>

namespace poolproof::instrument {

// The folders in which the compiler finds the standard library's headers.
void SetLibraryFolders(const std::vector<std::string>& folders);

// Either may be given null.
bool IsInterceptFile(const llvm::DIFile* file);
bool IsLibraryFile(const llvm::DIFile* file);  // The stand-ins count too.

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_LIBRARY_FILES_H_
