#include "checker/report/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <set>
#include <utility>

namespace poolproof {
namespace {

class Explainer {
 public:
  Explainer(const Recording& recording, Phrases& phrases, Story& story)
      : recording_(recording), phrases_(phrases), story_(story) {}

  void Run() {
    story_.summary = failure_.message;
    if (recording_.race) return ExplainRace(*recording_.race);
    switch (failure_.verdict) {
      case Verdict::kDeadlock:
        return ExplainDeadlock();
      case Verdict::kLivelock:
        return ExplainLivelock();
      case Verdict::kLeak:
        return AddLifetime();
      default:
        return ExplainFailedStep();
    }
  }

 private:
  void Add(uint32_t thread, const std::string& text, const Position& position) {
    story_.findings.push_back({ThreadName(thread) + " " + text, position.Lines()});
  }

  void ExplainDeadlock() {
    AddWaits({});
    std::vector<uint32_t> threads;
    threads.reserve(last_.after.threads.size());
    for (const Paused& thread : last_.after.threads) threads.push_back(thread.thread);
    if (threads.size() > 1) {
      story_.summary = ThreadNames(threads) + " are blocked for ever";
    } else if (!story_.findings.empty()) {
      story_.summary = story_.findings.front().text + ", and no other thread is left";
    }
  }

  void ExplainRace(const RaceDetector::Race& race) {
    std::vector<uint32_t> threads;
    std::string subject = phrases_.names.Of(recording_.failed_at).text;
    for (const RaceDetector::Access& access : {race.earlier, race.later}) {
      const RecordedOperation& operation = recording_.operations[access.step];
      threads.push_back(operation.thread);
      const auto action = std::ranges::find_if(operation.actions, &Action::races);
      if (action != operation.actions.end()) {
        Add(operation.thread, phrases_.DescribeAccess(*action) + Holding(operation),
            action->position);
      } else {
        // The machine itself made the access, on the thread's behalf.
        const bool writes = (access.kind & Effect::kWrite) != 0;
        Add(operation.thread, (writes ? "writes " : "reads ") + subject, recording_.failed_in);
      }
    }
    story_.summary =
        fmt::format("{} use {} with nothing to order them", ThreadNames(threads), subject);
  }

  std::string Holding(const RecordedOperation& operation) {
    // An operation takes or gives its lock before its plain accesses.
    std::vector<std::string> locks;
    for (const Hold& hold : operation.after.holds) {
      if (hold.thread == operation.thread) locks.push_back(phrases_.names.Of(hold.lock).text);
    }
    return locks.empty() ? "" : fmt::format(", holding {}", fmt::join(locks, " and "));
  }

  void AddWaits(const std::set<uint32_t>& except) {
    for (const Paused& thread : last_.after.threads) {
      const std::string wait = phrases_.DescribeWait(thread, last_.after);
      if (!wait.empty() && !except.contains(thread.thread))
        Add(thread.thread, wait, thread.position);
    }
  }

  void ExplainLivelock() {
    std::set<uint32_t> moving;
    for (size_t index = story_.cycle_start.value_or(story_.steps.size());
         index < story_.steps.size(); ++index) {
      moving.insert(story_.steps[index].thread);
    }
    if (!moving.empty()) {
      story_.summary = fmt::format("{} can only repeat the same steps for ever",
                                   ThreadNames({moving.begin(), moving.end()}));
    }
    for (const Paused& thread : last_.after.threads) {
      if (moving.contains(thread.thread))
        Add(thread.thread, "never leaves its loop", thread.position);
    }
    AddWaits(moving);
  }

  void ExplainFailedStep() {
    const Place place = recording_.failed_at;
    const SourceLine line = recording_.failed_in.line();
    if (place.object != nullptr) {
      const bool is_whole = failure_.about == Failure::About::kWholeObject;
      story_.summary += fmt::format(
          " ({})", is_whole ? phrases_.names.Of(*place.object) : phrases_.names.Of(place).text);
    }
    if (line.line != 0) {
      story_.summary += fmt::format(
          ", at {}:{}", std::filesystem::path(line.file).filename().string(), line.line);
    }
    if (failure_.verdict == Verdict::kUseAfterFree) AddLifetime();
    Add(last_.thread, DescribeFailedStep(), recording_.failed_in);
  }

  const char* DescribeFailedStep() const {
    if (failure_.verdict == Verdict::kUseAfterFree) return "then uses it";
    if (IsBug(failure_.verdict)) return "fails";
    if (failure_.about == Failure::About::kMissingFunction) {
      return "calls a function that the checker does not model, and that no given source defines";
    }
    return "stops the search";
  }

  void AddLifetime() {
    const Object* const object = recording_.failed_at.object;
    if (object == nullptr) return;
    const std::string name = phrases_.names.Of(*object);
    if (const auto& start = object->allocation) {
      Add(start->thread, fmt::format("allocates {} ({} bytes)", name, object->size),
          start->position);
    }
    if (!object->end && failure_.verdict == Verdict::kUseAfterFree) AddDestructor();
    if (const auto& end = object->end) {
      Add(end->thread, object->allocation ? "frees it" : "ends the life of " + name, end->position);
    }
  }

  void AddDestructor() {
    for (const RecordedOperation& operation : recording_.operations | std::views::reverse) {
      for (const Action& action : operation.actions | std::views::reverse) {
        if (action.event.kind != Event::Kind::kEnd) continue;
        return Add(operation.thread, phrases_.DescribeAccess(action), action.position);
      }
    }
  }

  const Recording& recording_;
  Phrases& phrases_;
  Story& story_;
  const Failure& failure_ = recording_.failure;
  const RecordedOperation& last_ = recording_.operations.back();
};

}  // namespace

void Explain(const Recording& recording, Phrases& phrases, Story& story) {
  Explainer(recording, phrases, story).Run();
}

}  // namespace poolproof
