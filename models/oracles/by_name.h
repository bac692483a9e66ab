// Picks a pool oracle at run time, so that one model can serve many scenarios.

#ifndef POOLPROOF_MODELS_ORACLES_BY_NAME_H_
#define POOLPROOF_MODELS_ORACLES_BY_NAME_H_

#include <string_view>

#include "checker/model.h"
#include "models/oracles/pool_oracles.h"
#include "models/oracles/scenario.h"

namespace poolproof::oracles {

// Fails if the oracle is unknown or skipped, which would otherwise pass for verified.
template <typename P>
void RunByName(std::string_view name, const Scenario& scenario) {
  const auto run = [&] {
    if (name == "NoLostTask") return NoLostTask<P>(scenario);
    if (name == "NoSpuriousRejection") return NoSpuriousRejection<P>(scenario);
    if (name == "EagerGrowth") return EagerGrowth<P>(scenario);
    if (name == "WithinBounds") return WithinBounds<P>(scenario);
    if (name == "NoNeedlessGrowth") return NoNeedlessGrowth<P>(scenario);
    if (name == "NoLostWakeup") return NoLostWakeup<P>(scenario);
    if (name == "ShutdownWakesSubmitters") return ShutdownWakesSubmitters<P>(scenario);
    if (name == "CleanShutdown") return CleanShutdown<P>(scenario);
    Fail("bad scenario: it does not start with the name of an oracle");
  };
  Check(run() == Result::kHeld, "bad scenario: the oracle does not apply to this pool");
}

}  // namespace poolproof::oracles

#endif  // POOLPROOF_MODELS_ORACLES_BY_NAME_H_
