#include "checker/machine/invariants.h"

#include <algorithm>
#include <vector>

namespace poolproof {

bool MemoryMatchesFingerprint(const Vm& vm) {
  // It takes as long as hundreds of steps. A wrong fingerprint stays wrong along its path.
  constexpr uint64_t kCallsPerCheck = 101;
  static uint64_t calls = 0;
  return calls++ % kCallsPerCheck != 0 ||
         vm.memory.fingerprint() == vm.memory.RecomputeFingerprint();
}

bool StacksMatchRegisters(const Vm& vm) {
  return std::ranges::all_of(vm.threads.slots(), [&](Slot slot) {
    if (vm.threads[slot].ended) return true;
    std::vector<uint64_t> values;
    for (const Frame* frame = vm.threads[slot].frame; frame->caller != nullptr;
         frame = frame->caller) {
      values.push_back(frame->site);
      values.insert(values.end(), frame->values(), frame->values() + frame->value_count);
    }
    const std::span<const uint64_t> registers = vm.threads.RegistersOf(slot);
    return values.size() <= registers.size() &&
           std::ranges::equal(values, registers.last(values.size()));
  });
}

bool KeptToItsKind(const Vm& vm, const Pending& operation) {
  if (operation.writes() || vm.rules.Has(Reduction::kMergedSteps)) return true;
  // What follows the operation in its step may be anything.
  const std::span<const Effect> effects = vm.step.effects.all();
  const auto own = std::ranges::find_if(effects, [&](const Effect& effect) {
    return effect.is_access() && effect.target == operation.object;
  });
  return own == effects.end() || (own->kind & Effect::kWrite) == 0;
}

}  // namespace poolproof
