#include "checker/report/trace.h"

#include <fmt/format.h>

#include "checker/machine/program.h"

namespace poolproof {
namespace {

class Tracer final : public ScheduleRecorder {
 public:
  Tracer(const Machine& machine, const DebugInfo& debug, std::optional<RaceDetector::Race> race)
      : machine_(machine), debug_(debug), race_(race) {}

  void OnEvent(const Event& event) override {
    ScheduleRecorder::OnEvent(event);
    if (!machine_.threads.on_fiber()) return;
    const bool plain = event.kind <= Event::Kind::kWrite || event.kind == Event::Kind::kCreate ||
                       event.kind == Event::Kind::kDestroy;
    const size_t step = schedule.operations.size() - 1;
    if (race_ && race_->address - event.object < event.size &&
        (step == race_->earlier.step || step == race_->later.step)) {
      Add(fmt::format("{} the raced memory", event.verb.empty() ? "use" : event.verb));
    } else if (!plain && !event.verb.empty()) {
      Add(event.value ? fmt::format("{} {}", event.verb, *event.value) : std::string(event.verb));
    }
  }

  void OnFailure(const Failure& failure) override { Add(failure.message); }

  std::vector<TraceEntry> entries;

 private:
  void Add(std::string text) {
    entries.push_back(
        {NumberOf(machine_.threads.self()), std::move(text), debug_.UserLineOf(poolproof_frame)});
  }

  const Machine& machine_;
  const DebugInfo& debug_;
  const std::optional<RaceDetector::Race> race_;
};

}  // namespace

std::vector<TraceEntry> Trace(Machine& machine, const Schedule& schedule, const DebugInfo& debug) {
  ScheduleRecorder first_run;
  Tracer tracer(machine, debug, Replay(machine, schedule, first_run).race);
  const Outcome outcome = Replay(machine, schedule, tracer);
  if (outcome.failure && outcome.failure->verdict == Verdict::kDeadlock) {
    for (const Slot slot : machine.threads.slots()) {
      const Thread& thread = machine.threads[slot];
      if (thread.ended) continue;
      tracer.entries.push_back({tracer.NumberOf(slot),
                                fmt::format("blocked: {}", thread.pending.verb),
                                debug.UserLineOf(thread.frame)});
    }
  }
  return std::move(tracer.entries);
}

}  // namespace poolproof
