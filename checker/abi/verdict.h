#ifndef POOLPROOF_CHECKER_ABI_VERDICT_H_
#define POOLPROOF_CHECKER_ABI_VERDICT_H_

#include <cstdint>

namespace poolproof {

enum class Verdict : uint32_t {
  kVerified,
  kAssertion,
  kDeadlock,
  kLivelock,
  kDataRace,
  kUseAfterFree,
  kLeak,
  kTerminate,
  kMisuse,
  kCrash,
  kUnsetValue,
  kUnsupported,
  kIncomplete,
};

inline constexpr int kExitBug = 1;
inline constexpr int kExitError = 2;
inline constexpr int kExitIncomplete = 3;

constexpr bool IsBug(Verdict verdict) {
  return verdict != Verdict::kVerified && verdict < Verdict::kUnsupported;
}

// Using an object as it is destroyed is a race too, but these verdicts say more.
constexpr bool OutranksRace(Verdict verdict) {
  return verdict == Verdict::kUseAfterFree || verdict == Verdict::kMisuse;
}

constexpr int ExitCode(Verdict verdict) {
  if (verdict == Verdict::kVerified) return 0;
  if (IsBug(verdict)) return kExitBug;
  return verdict == Verdict::kUnsupported ? kExitError : kExitIncomplete;
}

constexpr const char* Name(Verdict verdict) {
  constexpr const char* kNames[] = {
      "verified",  "assertion", "deadlock", "livelock",    "data-race",   "use-after-free", "leak",
      "terminate", "misuse",    "crash",    "unset-value", "unsupported", "incomplete"};
  return kNames[static_cast<uint32_t>(verdict)];
}

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_ABI_VERDICT_H_
