// What happened in one execution, before it is put into words.

#ifndef POOLPROOF_CHECKER_REPORT_RECORDING_H_
#define POOLPROOF_CHECKER_REPORT_RECORDING_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "checker/report/objects.h"
#include "checker/search/replay.h"

namespace poolproof {

// Threads are numbered as in a Schedule.
struct Action {
  Event event;
  Place place;
  Position position;
  Place target = {};                   // Where the value points.
  std::vector<uint32_t> threads = {};  // Those it started, joined or woke.
  bool races = false;
};

// A thread between two operations.
struct Paused {
  uint32_t thread;
  Pending pending;
  Readiness readiness;
  bool woken;
  Place object;
  Place lock;
  uint32_t joins;
  Position position;
};

struct Hold {
  Place lock;
  uint32_t thread;
};

struct Moment {
  // Null if the thread has ended.
  const Paused* Find(uint32_t thread) const;

  std::vector<Paused> threads;
  std::vector<Hold> holds;
};

struct RecordedOperation {
  uint32_t thread;
  Operation kind;
  std::vector<Action> actions;
  Moment after;
};

struct Recording {
  Objects objects;
  std::vector<RecordedOperation> operations;
  uint32_t thread_count = 1;
  Failure failure;
  std::optional<RaceDetector::Race> race;
  Place failed_at;  // What the failure is about.
  Position failed_in;
};

// Whether this is one of the two accesses that race, given the index of its operation.
bool IsPartOf(const RaceDetector::Race& race, size_t operation, const Event& event);

// Replays the schedule. Throws std::runtime_error unless it fails.
Recording Record(Machine& machine, const Schedule& schedule);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_REPORT_RECORDING_H_
