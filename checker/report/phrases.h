// The words for one action, or for what one thread waits for.

#ifndef POOLPROOF_CHECKER_REPORT_PHRASES_H_
#define POOLPROOF_CHECKER_REPORT_PHRASES_H_

#include <string>

#include "checker/report/names.h"
#include "checker/report/recording.h"

namespace poolproof {

// "main", "main and T1", "main, T1 and T2".
std::string ThreadNames(const std::vector<uint32_t>& threads);

class Phrases {
 public:
  explicit Phrases(const Objects& objects) : names(objects) {}

  Named SubjectOf(Place place, uint64_t size, const Position& position);
  Named SubjectOf(const Action& action);

  // Whether the action is one of several that make up a library call, such as future::get.
  bool IsInternal(const Action& action);

  // `operation` is the one that it is part of.
  std::string Describe(const Action& action, const RecordedOperation& operation);

  // "reads pool.size_", for one side of a race.
  std::string DescribeAccess(const Action& action);

  // "waits for pool.mutex_, held by T1". Empty if the thread is ready.
  std::string DescribeWait(const Paused& thread, const Moment& moment);

  // "preempted before lock pool.mutex_".
  std::string DescribePreemption(const Paused& thread);

  Names names;

 private:
  std::string DescribeValue(const Action& action);
  std::string DescribeAtomic(const Action& action, const RecordedOperation& operation);
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_REPORT_PHRASES_H_
