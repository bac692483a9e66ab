#include "models/mutation/editor.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <regex>

#include "tests/support/process.h"

namespace poolproof::models {

Editor::Editor(const std::string& path, std::vector<Mutant>& mutants)
    : path_(path),
      source_(testing::ReadFile(path)),
      blocks_(source_.CodeBlocks()),
      mutants_(mutants) {}

std::vector<Match> Editor::FindAnywhere(const std::string& pattern) const {
  const std::regex regex(pattern);
  const std::string& code = source_.code();
  std::vector<Match> matches;
  for (std::sregex_iterator each(code.begin(), code.end(), regex), end; each != end; ++each) {
    Match& match = matches.emplace_back();
    for (std::size_t group = 0; group < each->size(); ++group) {
      const std::size_t begin = each->position(group);
      match.push_back({begin, begin + each->length(group)});
    }
  }
  return matches;
}

std::vector<Match> Editor::Find(const std::string& pattern) const {
  std::vector<Match> matches = FindAnywhere(pattern);
  std::erase_if(matches, [this](const Match& match) { return !OutermostBlockAt(match[0].end); });
  return matches;
}

std::string Editor::Text(Span span) const {
  static const std::regex kSpaces(R"(\s+)");
  return std::regex_replace(source_.code().substr(span.begin, span.end - span.begin), kSpaces, " ");
}

int Editor::AddMutant(const std::string& kind, Span span) {
  const std::string plain = fmt::format("{}: {}: {}", FunctionAt(span.begin), kind, Text(span));
  std::string name = plain;
  for (int copy = 2; std::ranges::contains(mutants_, name, &Mutant::name); ++copy) {
    name = fmt::format("{} #{}", plain, copy);
  }
  const int number = static_cast<int>(mutants_.size()) + 1;
  mutants_.push_back({number, {path_, source_.LineAt(span.begin)}, name});
  return number;
}

void Editor::Wrap(Span span, const std::string& before, const std::string& after) {
  insertions_[span.begin].opening += before;
  insertions_[span.end].closing.insert(0, after);
}

std::string Editor::Result() const {
  std::string text = source_.text();
  for (const auto& [offset, insertion] : std::views::reverse(insertions_)) {
    text.insert(offset, insertion.closing + insertion.opening);
  }
  return text;
}

const Source::Block* Editor::OutermostBlockAt(std::size_t offset) const {
  for (const Source::Block& block : blocks_) {
    if (block.open < offset && offset <= block.close) return &block;
  }
  return nullptr;
}

// The first name before a bracket, since the previous declaration ended.
std::string Editor::FunctionAt(std::size_t offset) const {
  static const std::regex kName(R"(([~\w]+)\()");
  const std::string& code = source_.code();
  const std::size_t open = OutermostBlockAt(offset)->open;
  std::size_t start = 0;
  for (const char* ending : {";\n", "}\n"}) {
    if (const std::size_t at = code.rfind(ending, open); at != code.npos)
      start = std::max(start, at);
  }
  const std::string head = Text({start, open});
  std::smatch name;
  return std::regex_search(head, name, kName) ? name.str(1) : path_;
}

}  // namespace poolproof::models
