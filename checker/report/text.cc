// A report for a terminal or a log.

#include <fmt/color.h>
#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "checker/report/report.h"

namespace poolproof {
namespace {

using StepKind = Story::Step::Kind;

constexpr size_t kWidth = 100;
constexpr size_t kMargin = 5;  // For the step's number.
constexpr size_t kWidestLane = 14;
constexpr size_t kWidthOfAllLanes = 30;
constexpr size_t kNarrowestNamedLane = 5;
constexpr size_t kWidestSource = 60;
constexpr size_t kFirstStepsShown = 60;
constexpr size_t kLastStepsShown = 240;

bool StartsCharacter(char byte) { return (byte & 0xC0) != 0x80; }

size_t WidthOf(std::string_view text) { return std::ranges::count_if(text, StartsCharacter); }

// How many bytes the first `width` characters take.
size_t BytesIn(std::string_view text, size_t width) {
  size_t bytes = 0;
  while (bytes < text.size() && (!StartsCharacter(text[bytes]) || width-- > 0)) ++bytes;
  return bytes;
}

// The program's messages and file names must not move a terminal's cursor.
std::string Printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char each) { return each < ' ' || each == 0x7F; }, ' ');
  return text;
}

std::vector<std::string> Wrap(std::string text, size_t width) {
  std::vector<std::string> lines;
  while (WidthOf(text) > width) {
    const size_t limit = BytesIn(text, width);
    const size_t space = text.rfind(' ', limit);
    const bool between_words = space != std::string::npos && space > 2;
    lines.push_back(text.substr(0, between_words ? space : limit));
    text.replace(0, between_words ? space + 1 : limit, "  ");
  }
  lines.push_back(text);
  return lines;
}

std::string ShortSource(const SourceLine& where) {
  if (where.line == 0) return "";
  std::string text = Printable(fmt::format(
      "{}  {}:{}", where.function, where.file.substr(where.file.rfind('/') + 1), where.line));
  if (WidthOf(text) <= kWidestSource) return text;
  return ".." + text.substr(BytesIn(text, WidthOf(text) - kWidestSource + 2));
}

class TextWriter {
 public:
  explicit TextWriter(bool in_colour) : in_colour_(in_colour) {}

  std::string Write(const Report& report) && {
    const Verdict verdict = report.result.verdict;
    const std::string_view word = Name(verdict);
    const auto colour = verdict == Verdict::kVerified ? fmt::terminal_color::green
                        : IsBug(verdict)              ? fmt::terminal_color::red
                                                      : fmt::terminal_color::yellow;
    Line(Styled(word, fg(colour) | fmt::emphasis::bold) + VerdictLine(report).substr(word.size()));
    if (verdict == Verdict::kVerified && !report.result.properties.empty()) {
      Paragraph("  ", "properties: " + report.result.properties);
    }
    if (report.story) {
      WriteSchedule(*report.story);
      WriteFindings(*report.story);
    }
    if (!report.replay_command.empty()) Line("\nTo replay it:\n" + report.replay_command);
    return std::move(text_);
  }

 private:
  void Line(const std::string& line) { text_ += line + "\n"; }

  void Paragraph(const std::string& indent, const std::string& text) {
    for (const std::string& line : Wrap(Printable(text), kWidth - indent.size()))
      Line(indent + line);
  }

  std::string Styled(std::string_view text, fmt::text_style style) const {
    return fmt::format(in_colour_ && !text.empty() ? style : fmt::text_style(), "{}", text);
  }

  void WriteSchedule(const Story& story) {
    lane_width_ = std::min(kWidestLane, kWidthOfAllLanes / std::max(story.thread_count - 1, 1U));
    Line("");
    if (lane_width_ >= kNarrowestNamedLane) {
      std::string heading(kMargin, ' ');
      for (uint32_t thread = 0; thread < story.thread_count; ++thread) {
        heading.resize(kMargin + thread * lane_width_, ' ');
        heading += ThreadName(thread);
      }
      Line(Styled(heading, fmt::emphasis::bold));
    }
    const size_t count = story.steps.size();
    for (size_t index = 0; index < count; ++index) {
      if (index == story.cycle_start) {
        Line(Styled("---- from here on, these steps repeat for ever ----", fmt::emphasis::bold));
      }
      const Story::Step& step = story.steps[index];
      if (index < kFirstStepsShown || index + kLastStepsShown >= count ||
          step.kind == StepKind::kFailure) {
        if (step.kind != StepKind::kStuck) WriteStep(index + 1, step);
      } else if (index == kFirstStepsShown) {
        Line(fmt::format("---- up to step {}, see --html or --json ----", count - kLastStepsShown));
      }
    }
  }

  // The text may run over the lanes to its right, which have nothing to say on this line.
  void WriteStep(size_t number, const Story::Step& step) {
    std::string guides;
    for (uint32_t lane = 0; lane < step.thread && lane_width_ > 0; ++lane) {
      guides += fmt::format("{:<{}}", lane_width_ > 1 ? "|" : "", lane_width_);
    }
    std::string text = step.kind == StepKind::kSwitch ? "(" + step.text + ")" : step.text;
    if (lane_width_ < kNarrowestNamedLane) text = ThreadName(step.thread) + ": " + text;
    fmt::text_style style;
    if (step.kind == StepKind::kSwitch) style = fg(fmt::terminal_color::cyan);
    if (step.kind == StepKind::kFailure) style = fg(fmt::terminal_color::red) | fmt::emphasis::bold;

    std::string margin = fmt::format("{:>{}} ", number, kMargin - 1);
    const size_t room = kWidth - margin.size() - guides.size();
    const std::string source = ShortSource(step.where());
    std::vector<std::string> lines = Wrap(Printable(text), room);
    if (!source.empty() && WidthOf(lines.back()) + 2 + WidthOf(source) > room) lines.emplace_back();
    for (const std::string& line : lines) {
      text_ += Styled(margin + guides, fmt::emphasis::faint) + Styled(line, style);
      if (&line == &lines.back() && !source.empty()) {
        text_.append(room - WidthOf(line) - WidthOf(source), ' ');
        text_ += Styled(source, fmt::emphasis::faint);
      }
      text_ += '\n';
      margin.assign(margin.size(), ' ');
    }
  }

  void WriteFindings(const Story& story) {
    if (!story.findings.empty()) Line("");
    for (const Story::Finding& finding : story.findings) {
      Paragraph("", finding.text);
      for (const SourceLine& frame : finding.stack) {
        Line(Printable(fmt::format("    in {} at {}:{}", frame.function, frame.file, frame.line)));
      }
    }
  }

  const bool in_colour_;
  size_t lane_width_ = 0;
  std::string text_;
};

}  // namespace

std::string VerdictLine(const Report& report) {
  const SearchResult& result = report.result;
  std::vector<std::string> facts;
  if (!report.scenario.empty()) facts.push_back("scenario " + report.scenario);
  if (!result.sizes.empty()) facts.push_back(result.sizes);
  facts.push_back(report.is_replay ? "replayed"
                                   : fmt::format("{} state{}, {:.2f} s", result.states,
                                                 result.states == 1 ? "" : "s", result.seconds));
  facts.insert(facts.end(), result.bounds.begin(), result.bounds.end());
  return Printable(fmt::format("{}{}{} ({})", Name(result.verdict),
                               report.summary().empty() ? "" : ": ", report.summary(),
                               fmt::join(facts, "; ")));
}

std::string AsText(const Report& report, bool in_colour) {
  return TextWriter(in_colour).Write(report);
}

}  // namespace poolproof
