// Trial: one pool under one scenario's load. The oracles differ in what they do to it and ask of
// it.

#ifndef POOLPROOF_MODELS_ORACLES_TRIAL_H_
#define POOLPROOF_MODELS_ORACLES_TRIAL_H_

#include <vector>

#include "checker/model.h"
#include "models/oracles/instruments.h"
#include "models/oracles/scenario.h"

namespace poolproof::oracles {

template <typename P>
class Trial {
 public:
  explicit Trial(const Scenario& scenario)
      : scenario_(scenario),
        ledger_(scenario.tasks() * (scenario.tasks_submit ? 2 : 1)),
        added_(scenario.growers),
        pool_(new P(scenario)) {
    for (int task = 0; task < scenario.warm_up; ++task) pool_->Execute([] {});
    if (scenario.warm_up > 0) AwaitOthersBlocked();
  }

  P& pool() { return *pool_; }

  // Starts the submitters and the growers. Task `id` calls body(id), and each submitter ends by
  // calling done().
  template <typename Body, typename Done = void (*)()>
  void Start(Body body, Done done = [] {}) {
    clients_.Spawn(scenario_.submitters, [this, body, done](int submitter) {
      for (int task = 0; task < scenario_.tasks_each; ++task) {
        const int id = submitter * scenario_.tasks_each + task;
        ledger_.Submit(*pool_, id, [body, id] { body(id); });
      }
      done();
    });
    if constexpr (CanAddWorkers<P>) {
      clients_.Spawn(scenario_.growers, [this](int grower) {
        added_[grower] = static_cast<int>(pool_->AddWorkers(scenario_.grow_by));
      });
    }
  }

  // A task body with the scenario's faults. It calls `last` once: from the task that it submits, if
  // the pool accepts one, and otherwise itself.
  template <typename Last>
  void Misbehave(int id, Last last) {
    if (!scenario_.tasks_submit || !ledger_.Submit(*pool_, scenario_.tasks() + id, last)) last();
    if (scenario_.tasks_throw) throw TaskFault();
  }

  void JoinClients() { clients_.Join(); }

  // Both require JoinClients.
  int Accepted() const { return ledger_.Accepted(scenario_.tasks()); }
  int Added() const {
    int added = 0;
    for (const int count : added_) added += count;
    return added;
  }

  // Destroys the pool and checks the ledger.
  void Finish(const char* never_ran = kNeverRan) {
    JoinClients();
    delete pool_;  // Unlike unique_ptr's reset, this leaves the pointer for tasks still submitting.
    ledger_.CheckEachRanOnce(never_ran);
  }

 private:
  const Scenario scenario_;
  Ledger ledger_;
  std::vector<int> added_;
  Threads clients_;
  P* const pool_;
};

}  // namespace poolproof::oracles

#endif  // POOLPROOF_MODELS_ORACLES_TRIAL_H_
