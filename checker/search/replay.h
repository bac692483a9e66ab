// Runs one execution again, an operation at a time, with every reduction off.

#ifndef POOLPROOF_CHECKER_SEARCH_REPLAY_H_
#define POOLPROOF_CHECKER_SEARCH_REPLAY_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "checker/machine/machine.h"
#include "checker/search/relacy.h"
#include "checker/search/schedule.h"

namespace poolproof {

// Numbers threads as a Schedule does, and writes down the schedule that it sees.
class ScheduleRecorder : public Observer {
 public:
  void OnOperation(Slot thread) override { schedule.operations.push_back({NumberOf(thread), {}}); }
  void OnChoice(uint32_t choice) override { schedule.operations.back().choices.push_back(choice); }
  void OnEvent(const Event& event) override;

  uint32_t NumberOf(Slot slot) const { return numbers_[slot]; }
  // Null unless the thread has started and still has its slot.
  std::optional<Slot> SlotOf(uint32_t number) const;

  Schedule schedule;

 private:
  std::vector<Slot> slots_ = {0};
  uint32_t numbers_[kSlotCount] = {};
};

struct Outcome {
  Schedule schedule;  // The operations that were done.
  bool fits = true;   // If not, the program could not do the one after those.
  size_t spurious_steps = 0;
  std::optional<Failure> failure;
  std::optional<RaceDetector::Race> race;  // Its steps are indices of operations.
};

// Stops at the first failure, and leaves the machine there. `watcher` must be fresh. A schedule
// with a cycle that runs to its end gives a livelock, which livelock.h can then test.
Outcome Replay(Machine& machine, const Schedule& schedule, ScheduleRecorder& watcher);
Outcome Replay(Machine& machine, const Schedule& schedule);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_REPLAY_H_
