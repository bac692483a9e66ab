// The only door to Relacy, whose headers redefine much of the language.

#ifndef POOLPROOF_CHECKER_SEARCH_RELACY_H_
#define POOLPROOF_CHECKER_SEARCH_RELACY_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "checker/machine/effects.h"
#include "checker/machine/step.h"

namespace poolproof {

// Judges one execution with Relacy's vector clocks.
class RaceDetector {
 public:
  struct Access {
    uint64_t step;  // How many calls of Add came before.
    Slot thread;
    Effect::Kind kind;
  };
  struct Race {
    Address address;
    Access earlier;
    Access later;
  };

  RaceDetector();
  ~RaceDetector();

  // Takes the next step's effects, and returns the races that they complete.
  std::vector<Race> Add(std::span<const Effect> effects);

 private:
  class Clocks;
  std::unique_ptr<Clocks> clocks_;
};

// One of Relacy's schedulers, making every choice of one execution after another.
class RelacyScheduler : public Chooser {
 public:
  static std::unique_ptr<RelacyScheduler> Full();
  static std::unique_ptr<RelacyScheduler> Random();  // Always has another execution.

  virtual ~RelacyScheduler() = default;

  virtual void BeginExecution() = 0;
  // Returns whether there is another.
  virtual bool EndExecution() = 0;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_RELACY_H_
