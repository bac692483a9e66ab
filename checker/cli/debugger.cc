#include "checker/cli/debugger.h"

#include <boost/context/detail/fcontext.hpp>
#include <cstdio>

#include "checker/report/recording.h"

namespace poolproof {
namespace {

namespace fibers = boost::context::detail;

[[gnu::noinline]] void StopAtFailure() {
  std::fflush(nullptr);
  __builtin_debugtrap();
}

class Trapper final : public ScheduleRecorder {
 public:
  explicit Trapper(std::optional<RaceDetector::Race> race) : race_(race) {}

  void OnEvent(const Event& event) override {
    ScheduleRecorder::OnEvent(event);
    const size_t operation = schedule.operations.size() - 1;
    if (race_ && operation == race_->later.step && IsPartOf(*race_, operation, event)) Stop();
  }
  void OnFailure(const Failure& /*failure*/) override { Stop(); }

  bool has_stopped() const { return has_stopped_; }

 private:
  void Stop() {
    if (!has_stopped_) StopAtFailure();
    has_stopped_ = true;
  }

  const std::optional<RaceDetector::Race> race_;
  bool has_stopped_ = false;
};

// The thread can never be resumed afterwards.
void StopInPausedThread(const Thread& thread) {
  fibers::ontop_fcontext(thread.fiber, nullptr, [](fibers::transfer_t caller) {
    StopAtFailure();
    return fibers::jump_fcontext(caller.fctx, nullptr);
  });
}

}  // namespace

void TrapAtFailure(Machine& machine, const Schedule& schedule,
                   std::optional<RaceDetector::Race> race) {
  Trapper trapper(race);
  Replay(machine, schedule, trapper);
  if (trapper.has_stopped()) return;
  for (const Slot slot : machine.threads().slots()) {
    if (!machine.threads()[slot].ended) StopInPausedThread(machine.threads()[slot]);
  }
}

}  // namespace poolproof
