#include "models/harness/source.h"

#include <algorithm>
#include <regex>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "tests/support/process.h"

namespace poolproof::models {

std::vector<std::string> ReadLines(const std::string& path) {
  std::istringstream text(testing::ReadFile(path));
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

Source::Source(std::string text) : text_(std::move(text)), code_(text_) {
  static const std::regex kNotCode(R"(//.*|/\*.*?\*/|"(\\.|[^"\\])*")");
  for (std::sregex_iterator each(text_.begin(), text_.end(), kNotCode), end; each != end; ++each) {
    const int quote = text_[each->position()] == '"' ? 1 : 0;
    std::fill_n(code_.begin() + each->position() + quote, each->length() - quote - quote, ' ');
  }
}

int Source::LineAt(std::size_t offset) const {
  return 1 + static_cast<int>(std::count(code_.data(), code_.data() + offset, '\n'));
}

std::size_t Source::Closing(std::size_t open) const {
  int depth = 0;
  for (std::size_t at = open; at < code_.size(); ++at) {
    if (code_[at] == '(' || code_[at] == '{') ++depth;
    if ((code_[at] == ')' || code_[at] == '}') && --depth == 0) return at;
  }
  throw std::runtime_error("the bracket on line " + std::to_string(LineAt(open)) + " never closes");
}

std::vector<Source::Block> Source::CodeBlocks() const {
  static const std::regex kOpening(
      R"((\)|\]|\}|\b(const|noexcept|mutable|override|else|try|do)|-> [^\n;{}]+) \{)");
  std::vector<Block> blocks;
  for (std::sregex_iterator each(code_.begin(), code_.end(), kOpening), end; each != end; ++each) {
    const std::size_t open = each->position() + each->length() - 1;
    blocks.push_back({open, Closing(open)});
  }
  return blocks;
}

}  // namespace poolproof::models
