// One model for every design. argv[1] names an oracle, a pool and the scenario's settings:
//
//   NoLostTask pool=tomcat core=0 max=1 capacity=1 expiry=1 policy=throw submitters=2

#include <array>
#include <string_view>

#include "checker/model.h"
#include "models/oracles/reference_adapters.h"
#include "models/published/adapters.h"
#include "models/published/eager_designs.h"
#include "models/published/probes.h"
#include "models/scenarios/spec.h"
#include "models/scenarios/sweep.h"

namespace poolproof::published {
namespace {

Defect ChooseDefect(std::string_view names) {
  return static_cast<Defect>(models::ChooseName(
      names,
      {"none", "equal-workers", "wakes-nobody", "drops-taken-job", "abandons-queue",
       "producers-hang", "execute-after-shutdown", "grows-after-shutdown", "throw-kills-worker",
       "policy-under-lock", "unchecked-count", "short-timeout", "no-roll-back"}));
}

auto ChooseJavaDesign(std::string_view names) {
  constexpr std::array kDesigns = {Make<JdkExecutor>, Make<EagerWithoutRetry>, Make<Dubbo305>,
                                   Make<Dubbo306>, Make<Tomcat>};
  return kDesigns[models::ChooseName(names,
                                     {"jdk", "no-retry", "dubbo-3.0.5", "dubbo-3.0.6", "tomcat"})];
}

void Run(std::string_view line) {
  models::Spec spec(line);
  const std::string_view pool = spec.Text("pool");
  const Scenario scenario = models::ChooseScenario(spec);
  if (pool == "hand-made") HandMadeAdapter::defect = ChooseDefect(spec.Text("defect", "none"));
  spec.CheckAllRead();
  Check(scenario.core <= scenario.max, "bad scenario: core is above max");

  if (pool == "eager") return RunProbe<oracles::EagerAdapter>(spec.name(), scenario);
  if (pool == "growable") return RunProbe<oracles::GrowableAdapter>(spec.name(), scenario);
  if (pool == "hand-made") return RunProbe<HandMadeAdapter>(spec.name(), scenario);
  JavaAdapter::make = ChooseJavaDesign(pool);
  RunProbe<JavaAdapter>(spec.name(), scenario);
}

}  // namespace
}  // namespace poolproof::published

int main(int argc, char** argv) { poolproof::published::Run(argc > 1 ? argv[1] : ""); }
