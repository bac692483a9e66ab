#include "checker/instrument/library_files.h"

#include <llvm/ADT/DenseMap.h>

#include <filesystem>

namespace poolproof::instrument {
namespace {

namespace fs = std::filesystem;

// What intercept/BUILD.bazel tells the compiler that it runs in.
constexpr llvm::StringLiteral kInterceptFolder = "/poolproof-stand-ins";

std::vector<std::string> library_folders;
llvm::DenseMap<const llvm::DIFile*, bool> known_files;

bool IsInLibrary(const llvm::DIFile& file) {
  const std::string path =
      (fs::path(file.getDirectory().str()) / file.getFilename().str()).lexically_normal();
  // The checker's own headers lie wherever it is installed, or wherever Bazel puts it.
  return file.getFilename().empty() || IsInterceptFile(&file) ||
         llvm::StringRef(path).contains("/lib/poolproof/overlay/") ||
         path.ends_with("/checker/model.h") ||
         llvm::any_of(library_folders,
                      [&](const std::string& folder) { return path.starts_with(folder); });
}

}  // namespace

void SetLibraryFolders(const std::vector<std::string>& folders) {
  known_files.clear();
  library_folders.clear();
  for (const std::string& folder : folders) {
    library_folders.push_back((fs::path(folder) / "").lexically_normal());
  }
}

bool IsInterceptFile(const llvm::DIFile* file) {
  return file != nullptr && file->getDirectory() == kInterceptFolder;
}

bool IsLibraryFile(const llvm::DIFile* file) {
  if (file == nullptr) return true;
  const auto [entry, is_new] = known_files.try_emplace(file);
  if (is_new) entry->second = IsInLibrary(*file);
  return entry->second;
}

}  // namespace poolproof::instrument
