// Just enough reading of C++ for the reference's own headers, which clang-format has laid out.

#ifndef POOLPROOF_MODELS_HARNESS_SOURCE_H_
#define POOLPROOF_MODELS_HARNESS_SOURCE_H_

#include <cstddef>
#include <string>
#include <vector>

namespace poolproof::models {

// Throws if the file cannot be read.
std::vector<std::string> ReadLines(const std::string& path);

class Source {
 public:
  // From an opening brace to its closing one.
  struct Block {
    std::size_t open;
    std::size_t close;
  };

  explicit Source(std::string text);

  const std::string& text() const { return text_; }

  // The text, with spaces in place of comments and of what string literals hold.
  const std::string& code() const { return code_; }

  int LineAt(std::size_t offset) const;

  // Where the bracket at `open` closes.
  std::size_t Closing(std::size_t open) const;

  // The bodies of functions and lambdas, and the braced statements in them.
  std::vector<Block> CodeBlocks() const;

 private:
  std::string text_;
  std::string code_;
};

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_HARNESS_SOURCE_H_
