#include "checker/cli/saved_schedule.h"

#define XXH_INLINE_ALL
#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <vector>

namespace poolproof {
namespace {

constexpr size_t kMaxOperations = size_t{1} << 22;
constexpr size_t kMaxChoices = size_t{1} << 24;
constexpr size_t kMaxFileSize = size_t{1} << 26;
constexpr std::string_view kTimeoutsLast = "timeouts-last";
constexpr std::string_view kFixedAddresses = "fixed-addresses";
constexpr std::string_view kCycle = "loop";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kSpaces = " \t\r\n";

void Require(bool holds, std::string_view problem) {
  if (!holds) throw std::runtime_error(fmt::format("the schedule is damaged: {}", problem));
}

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = 0; end != std::string_view::npos;) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end == std::string_view::npos ? 0 : end + 1);
  }
  return parts;
}

template <typename T = uint32_t>
T Number(std::string_view text, int base = 10) {
  T number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base);
  Require(error == std::errc() && end == text.end(), "a number cannot be read");
  return number;
}

bool LooksLikeSchedule(std::string_view text) {
  const size_t end = text.find_first_not_of("0123456789", 1);
  return text.starts_with('v') && end > 1 && end != std::string_view::npos && text[end] == ':';
}

std::string Escape(std::string_view text) {
  std::string escaped;
  for (const unsigned char each : text) {
    const bool is_plain =
        std::isalnum(each) != 0 || std::string_view("-_./,=").contains(static_cast<char>(each));
    escaped += is_plain ? std::string(1, static_cast<char>(each)) : fmt::format("%{:02x}", each);
  }
  return escaped;
}

std::string Unescape(std::string_view text) {
  std::string plain;
  for (size_t index = 0; index < text.size(); ++index) {
    if (text[index] != '%') {
      plain += text[index];
      continue;
    }
    Require(index + 2 < text.size(), "its scenario ends in the middle of an escape");
    plain += static_cast<char>(Number(text.substr(index + 1, 2), 16));
    index += 2;
  }
  return plain;
}

std::string EncodeOperations(const Schedule& schedule) {
  const std::vector<Schedule::Operation>& operations = schedule.operations;
  std::vector<std::string> runs;
  for (size_t start = 0, end = 0; start < operations.size(); start = end) {
    if (start == schedule.cycle_start) runs.emplace_back(kCycle);
    do {
      ++end;
    } while (end < operations.size() && end != schedule.cycle_start &&
             operations[end] == operations[start]);
    std::string& run = runs.emplace_back(fmt::to_string(operations[start].thread));
    for (const uint32_t choice : operations[start].choices) run += fmt::format("c{}", choice);
    if (end - start > 1) run += fmt::format("x{}", end - start);
  }
  return fmt::to_string(fmt::join(runs, ","));
}

Schedule DecodeOperations(std::string_view text) {
  Schedule schedule;
  size_t choices = 0;
  for (const std::string_view run : Split(text, ',')) {
    if (run == kCycle) {
      Require(!schedule.cycle_start, "it has two loops");
      schedule.cycle_start = schedule.operations.size();
      continue;
    }
    const size_t times = run.find('x');
    const size_t count = times == std::string_view::npos ? 1 : Number(run.substr(times + 1));
    const std::vector<std::string_view> numbers = Split(run.substr(0, times), 'c');
    Schedule::Operation operation = {Number(numbers[0]), {}};
    for (size_t index = 1; index < numbers.size(); ++index) {
      operation.choices.push_back(Number(numbers[index]));
    }
    choices += count * operation.choices.size();
    Require(count > 0, "an operation is done no times");
    Require(schedule.operations.size() + count <= kMaxOperations && choices <= kMaxChoices,
            "it is too long");
    schedule.operations.insert(schedule.operations.end(), count, operation);
  }
  Require(schedule.cycle_start != schedule.operations.size(), "its loop is empty");
  return schedule;
}

// The name of the option that turns off each reduction which a schedule depends on.
std::vector<std::pair<std::string, Reductions>> Switches() {
  std::vector<std::pair<std::string, Reductions>> switches;
  for (uint32_t index = 0; index < std::size(kReductionNames); ++index) {
    const Reductions one = SetOf(static_cast<Reduction>(index)) & kReductionsOfOperations;
    if (one != 0) switches.emplace_back(fmt::format("without-{}", kReductionNames[index]), one);
  }
  return switches;
}

std::string EncodeOptions(const Rules& rules) {
  std::vector<std::string> options;
  if (rules.timeouts_last) options.emplace_back(kTimeoutsLast);
  if (rules.fixed_addresses) options.emplace_back(kFixedAddresses);
  const auto& [cores, reused_sizes, seed] = rules.environment;
  if (cores != Environment().cores) options.push_back(fmt::format("cores={}", cores));
  if (reused_sizes != 0) options.push_back(fmt::format("reuse={:x}", reused_sizes));
  if (seed != 0) options.push_back(fmt::format("seed={}", seed));
  for (const auto& [name, reduction] : Switches()) {
    if ((rules.reductions & reduction) == 0) options.push_back(name);
  }
  return fmt::to_string(fmt::join(options, ","));
}

Rules DecodeOptions(std::string_view text, uint32_t format) {
  Rules rules = Rules{.format = format}.ForReplay();
  for (const std::string_view option : Split(text, ',')) {
    rules.timeouts_last |= option == kTimeoutsLast;
    if (format == 1) continue;
    rules.fixed_addresses |= option == kFixedAddresses;
    const std::string_view value = option.substr(option.find('=') + 1);
    if (option.starts_with("cores=")) rules.environment.cores = Number(value);
    if (option.starts_with("reuse=")) rules.environment.reused_sizes = Number<uint64_t>(value, 16);
    if (option.starts_with("seed=")) rules.environment.seed = Number(value);
    for (const auto& [name, reduction] : Switches()) {
      if (option == name) rules.reductions &= ~reduction;
    }
  }
  Require(EncodeOptions(rules) == text, "it has an unknown option");
  return rules;
}

Verdict VerdictNamed(std::string_view name) {
  auto verdict = Verdict::kAssertion;
  while (name != Name(verdict)) {
    Require(verdict != Verdict::kIncomplete, "it names no failure");
    verdict = static_cast<Verdict>(static_cast<uint32_t>(verdict) + 1);
  }
  return verdict;
}

}  // namespace

std::string Seal(std::string_view body) {
  return fmt::format("{}:{:08x}", body, XXH32(body.data(), body.size(), 0));
}

std::string Encode(const SavedSchedule& saved) {
  return Seal(fmt::format("v{}:{}:{}:{}:{}", saved.schedule.rules.format, Name(saved.verdict),
                          EncodeOptions(saved.schedule.rules), Escape(saved.scenario),
                          EncodeOperations(saved.schedule)));
}

SavedSchedule Decode(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  text = text.substr(0, text.find_last_not_of(kSpaces) + 1);
  Require(!text.empty(), "it is empty");
  text.remove_prefix(text.find_first_not_of(kSpaces));
  Require(LooksLikeSchedule(text), "it does not start with a version, such as `v1:`");
  const std::vector<std::string_view> fields = Split(text, ':');
  const uint32_t version = Number(fields[0].substr(1));
  if (version == 0 || version > kNewestFormat) {
    throw std::runtime_error(fmt::format(
        "the schedule is in format {}, and this release of poolproof reads up to format {}",
        version, kNewestFormat));
  }
  Require(fields.size() == 6, "it does not have six fields, so it may have been cut short");
  Require(Seal(text.substr(0, text.rfind(':'))) == text, "its checksum does not match");
  SavedSchedule saved = {VerdictNamed(fields[1]), Unescape(fields[3]), DecodeOperations(fields[4])};
  saved.schedule.rules = DecodeOptions(fields[2], version);
  return saved;
}

SavedSchedule LoadSchedule(const std::string& argument) {
  std::error_code ignored;
  if (LooksLikeSchedule(argument) && !std::filesystem::exists(argument, ignored))
    return Decode(argument);
  std::ifstream file(argument, std::ios::binary);
  if (!file || std::filesystem::is_directory(argument, ignored)) {
    throw std::runtime_error(
        fmt::format("`{}` is neither a schedule nor a file that can be read", argument));
  }
  std::string text;
  for (char each = 0; text.size() < kMaxFileSize && file.get(each);) text += each;
  return Decode(text);
}

}  // namespace poolproof
