// Numbered observations, which a native run prints and a model gives to poolproof::Reach.

#ifndef POOLPROOF_TESTS_NATIVE_PROGRAMS_OBSERVE_H_
#define POOLPROOF_TESTS_NATIVE_PROGRAMS_OBSERVE_H_

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <initializer_list>

#ifdef AS_MODEL
#include "checker/model.h"
#endif

inline void Observe(const char* what, long value = 0) {
  static int count = 0;
  char line[256];
  std::snprintf(line, sizeof line, "%02d %s: %ld", ++count, what, value);
#ifdef AS_MODEL
  poolproof::Reach(line);
#else
  std::puts(line);
  std::fflush(stdout);
#endif
}

#define OBSERVE(...) Observe(#__VA_ARGS__, __VA_ARGS__)

// For a call that fails by returning -1. The observation is then minus its errno.
#define OBSERVE_ERRNO(...) \
  Observe(#__VA_ARGS__, [](long result) { return result == -1 ? -errno : result; }(__VA_ARGS__))

struct Scenario {
  const char* name;
  void (*run)();
};

#define SCENARIO(function) {#function, function}

// Runs the scenario that the command line names, or else lists them all.
inline void RunScenario(char** arguments, std::initializer_list<Scenario> scenarios) {
  for (const Scenario& scenario : scenarios) {
    if (arguments[1] == nullptr) {
      std::puts(scenario.name);
    } else if (std::strcmp(arguments[1], scenario.name) == 0) {
      scenario.run();
    }
  }
}

#endif  // POOLPROOF_TESTS_NATIVE_PROGRAMS_OBSERVE_H_
