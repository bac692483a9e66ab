#include "models/scenarios/spec.h"

#include <string>

#include "checker/model.h"

namespace poolproof::models {
namespace {

[[noreturn]] void Refuse(const char* problem, std::string_view text) {
  Fail(std::string("bad scenario: ").append(problem).append(": ").append(text).c_str());
}

int Digit(std::string_view text) {
  if (text.size() != 1 || text[0] < '0' || text[0] > '9') Refuse("not from 0 to 9", text);
  return text[0] - '0';
}

}  // namespace

Words Split(std::string_view text, char separator) {
  Words words;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    words.push_back(text.substr(0, end));
  }
  return words;
}

int ChooseName(std::string_view values, std::initializer_list<std::string_view> names) {
  const int count = static_cast<int>(names.size());
  if (values == "any") return Choose(count);
  const Words words = Split(values, ',');
  const std::string_view chosen = words[Choose(static_cast<int>(words.size()))];
  for (int index = 0; index < count; ++index) {
    if (names.begin()[index] == chosen) return index;
  }
  Refuse("unknown value", chosen);
}

Spec::Spec(std::string_view line) : settings_(Split(line, ' ')), name_(settings_.front()) {
  settings_.erase(settings_.begin());
}

std::string_view Spec::Text(std::string_view key, std::string_view otherwise) {
  for (auto each = settings_.begin(); each != settings_.end(); ++each) {
    const Words sides = Split(*each, '=');
    if (sides.size() != 2 || sides[0] != key) continue;
    settings_.erase(each);
    return sides[1];
  }
  return otherwise;
}

int Spec::Number(std::string_view key, int otherwise) {
  const std::string_view text = Text(key);
  if (text.empty()) return otherwise;
  const Words ends = Split(text, '-');
  const int least = Digit(ends.front());
  const int most = Digit(ends.back());
  if (ends.size() > 2 || most < least) Refuse("not a range", text);
  return least + Choose(most - least + 1);
}

void Spec::CheckAllRead() const {
  if (!settings_.empty()) Refuse("a setting that it does not take", settings_.front());
}

}  // namespace poolproof::models
