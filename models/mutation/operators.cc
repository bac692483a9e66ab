#include "models/mutation/operators.h"

#include <format>
#include <map>
#include <regex>
#include <set>
#include <utility>

namespace poolproof::models {
namespace {

using std::format;

bool Has(const std::string& text, const char* pattern) {
  return std::regex_search(text, std::regex(pattern));
}

// Adds a mutant, and returns the expression that says whether it is on.
std::string Switch(Editor& editor, const std::string& kind, Span span) {
  return format("mutation::On({})", editor.AddMutant(kind, span));
}

void Replace(Editor& editor, const std::string& kind, Span span, const std::string& other) {
  editor.Wrap(span, format("({} ? {} : ", Switch(editor, kind, span), other), ")");
}

// A statement that is a call, an assignment or an increment.
void RemoveStatements(Editor& editor) {
  // A loop left with no body is undefined behaviour, which makes no mutant.
  std::set<std::size_t> loop_heads;
  for (const Match& match : editor.Find(R"(\bwhile \()")) {
    loop_heads.insert(editor.Inside(match[0].end - 1).end);
  }
  for (const Match& match : editor.Find(
           R"([;{})]\s+((\+\+|--|\*)?[A-Za-z_]([\w.:]|->)*( = [^;{}]*|\([^;{}]*\))?)(?=;))")) {
    if (loop_heads.contains(match[0].begin)) continue;
    const std::string text = editor.Text(match[1]);
    if (Has(text, R"(^(return|break|continue|throw)\b)")) continue;
    // Without its wait, a loop spins for ever with the lock held, which no test could miss.
    if (Has(text, R"(\b(wait|Await(Item|Room|PendingStart)?)\()")) continue;
    const char* kind = "step removed";
    if (Has(text, "notify_|Wake|Announce")) kind = "notify removed";
    if (Has(text, R"(RollBack|Release|^first =)")) kind = "rollback removed";
    editor.Wrap(match[1], format("{} ? void() : void(", Switch(editor, kind, match[1])), ")");
  }
}

// Drops each operand of `&&` or `||` in turn.
void RemoveOperands(Editor& editor, Span condition) {
  std::vector<Span> joints;
  for (const Match& match : editor.Find(R"(\s(&&|\|\|)\s+)")) {
    if (condition.begin < match[0].begin && match[0].end < condition.end)
      joints.push_back(match[0]);
  }
  if (joints.empty()) return;
  const char* const neutral = Has(editor.Text(joints[0]), "&&") ? "true" : "false";
  joints.push_back({condition.end, condition.end});
  std::size_t begin = condition.begin;
  for (const Span joint : joints) {
    const Span operand = {std::exchange(begin, joint.end), joint.begin};
    const std::string on = Switch(editor, "check removed", operand);
    editor.Wrap(operand, format("({} ? {} : bool(", on, neutral), "))");
  }
}

void RemoveChecks(Editor& editor) {
  for (const Match& match : editor.Find(R"(\bif (\()([^;\n]*; (?=[^\n]*\)))?)")) {
    Span condition = editor.Inside(match[1].begin);
    if (match[0].end < condition.end) condition.begin = match[0].end;  // Past an initialiser.
    if (Has(editor.Text(condition), " = ")) continue;
    editor.Wrap(condition, "(", format(") && !{}", Switch(editor, "check removed", condition)));
    RemoveOperands(editor, condition);
  }
  for (const Match& match : editor.Find(R"(\bwhile \()")) {
    RemoveOperands(editor, editor.Inside(match[0].end - 1));
  }
  for (const Match& match : editor.Find(R"(\breturn ([^;{}?]*);)"))
    RemoveOperands(editor, match[1]);
}

// `while (true)` is no re-check, and without its loop a function may fall off its end.
void TurnWhileToIf(Editor& editor) {
  for (const Match& match : editor.Find(R"(\bwhile \((?!true\)))")) {
    const Span head = {match[0].begin, editor.Inside(match[0].end - 1).end + 1};
    const int number = editor.AddMutant("while to if", head);
    editor.Wrap(head, format("if (int passes{} = 0; true) ", number),
                format(" if (mutation::On({0}) && passes{0}++ > 0) break; else", number));
  }
}

void WakeOnlyOne(Editor& editor) {
  const std::map<std::string, std::string> one_for_all = {
      {"notify_all", "notify_one"}, {"WakeAll", "WakeOne"}, {"WakeAllPutters", "WakePutter"}};
  for (const auto& [all, one] : one_for_all) {
    for (const Match& match : editor.Find(format(R"(([\w.]*)\b{}\(\))", all))) {
      Replace(editor, "notify_all to notify_one", match[0], editor.Text(match[1]) + one + "()");
    }
  }
}

// Moves the boundary of each comparison of counts: `<` acts as `<=`, `== n` as `== n + 1`.
void ShiftComparisons(Editor& editor) {
  for (const Match& match :
       editor.Find(R"([\w.]+(?:\(\w*\))? ([<>]=?|[=!]=) ([\w.:]+(\(\w*\))?))")) {
    if (Has(editor.Text(match[2]), R"(^(nullptr|this|kNoWait|kNever|kCentury)$|::k|zero)"))
      continue;
    const char* const sign = Has(editor.Text(match[1]), "^(<=|>)$") ? "-" : "";
    const std::string on = Switch(editor, "comparison off by one", match[0]);
    editor.Wrap(match[2], format("{}int({}) + ", sign, on), "");
  }
}

void WeakenAtomics(Editor& editor) {
  for (const Match& match :
       editor.Find(R"((\w+)\.(load|store|exchange|fetch_\w+|compare_exchange_\w+)\()")) {
    const Span arguments = editor.Inside(match[0].end - 1);
    const Span call = {match[0].begin, arguments.end + 1};
    if (Has(editor.Text(match[2]), "compare")) {
      Replace(
          editor, "CAS to load and store", call,
          format("mutation::LoadThenStore({}, {})", editor.Text(match[1]), editor.Text(arguments)));
    }
    const char* const comma = arguments.begin == arguments.end ? "" : ", ";
    const int number = editor.AddMutant("memory order relaxed", call);
    editor.Wrap(arguments, "", format("{}mutation::Order({})", comma, number));
  }
  for (const Match& atomic : editor.FindAnywhere(R"(std::atomic<\w+> (\w+))")) {
    const std::string name = editor.Text(atomic[1]);
    for (const Match& match : editor.Find(R"(\+\+)" + name)) {
      Replace(editor, "memory order relaxed", match[0],
              name + ".fetch_add(1, std::memory_order_relaxed) + 1");
    }
  }
}

void GiveUpAfterLostCas(Editor& editor) {
  for (const Match& match : editor.Find(R"(\bif \(\w+\.compare_exchange[^;]*;)")) {
    const std::string on = Switch(editor, "retry removed", match[0]);
    editor.Wrap(match[0], "", format(" if ({}) return 0;", on));
  }
}

void RemoveLocks(Editor& editor) {
  for (const Match& match : editor.FindAnywhere(R"(\(([\w.]*mutex_)[,)])")) {
    editor.Wrap(match[1], "mutation::UnlessSkipped(", ")");
  }
  for (const char* site : {R"(([\w.]*\bLock\(\)))", R"(\bGuard(?: \w+)?\((\*this)\))",
                           R"(\block_guard \w+\((\w+)\))"}) {
    for (const Match& match : editor.Find(site)) {
      const int number = editor.AddMutant("lock removed", match[0]);
      editor.Wrap(match[1], format("(mutation::SkipNextLock({}), ", number), ")");
    }
  }
}

}  // namespace

void MutateRetry(Editor& editor) {
  constexpr const char* kBlindRetry =
      "[&]() -> Answer { Crew::Guard guard = crew.Lock();"
      " if (guard.closed()) return Outcome::kShutDown;"
      " if (guard.size() >= crew.limits().capacity) return Outcome::kFull;"
      " guard.Push(std::move(task)); return Outcome::kAccepted; }()";
  for (const Match& match : editor.Find(R"(\bRetry\([^()]*\))")) {
    Replace(editor, "retry removed", match[0], "Answer(Outcome::kFull)");
    Replace(editor, "retry made blind", match[0], kBlindRetry);
  }
}

// From the widest spans to the narrowest, as Editor::Wrap requires.
void MutateEverything(Editor& editor) {
  for (const auto mutate :
       {TurnWhileToIf, GiveUpAfterLostCas, RemoveStatements, RemoveChecks, MutateRetry, WakeOnlyOne,
        WeakenAtomics, ShiftComparisons, RemoveLocks}) {
    mutate(editor);
  }
}

}  // namespace poolproof::models
