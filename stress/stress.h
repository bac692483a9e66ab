// Runs a randomised scenario many times on real threads, under a watchdog.
//
//   stress::Repeat(1000, [] { oracles::NoLostTask<MyAdapter>({.max = 1 + Choose(8)}); });
//
// The environment may set (with Bazel, through --test_env):
//   POOLPROOF_SEED              the first round's seed; random by default
//   POOLPROOF_SOAK_SECONDS      keep each Repeat going for at least this long
//   POOLPROOF_WATCHDOG_SECONDS  how long one round may take; 60 by default
//
// A seed repeats a round's sizes and operations. The schedule is up to the kernel.

#ifndef POOLPROOF_STRESS_STRESS_H_
#define POOLPROOF_STRESS_STRESS_H_

#include <functional>
#include <string>

namespace poolproof::stress {

void Repeat(int rounds, const std::function<void()>& round);

// Says what this round is doing, for the report of a failure or a hang.
void Describe(const std::string& round);

}  // namespace poolproof::stress

#endif  // POOLPROOF_STRESS_STRESS_H_
