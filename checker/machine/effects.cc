#include "checker/machine/effects.h"

#include <algorithm>
#include <utility>

namespace poolproof {
namespace {

bool Absorb(Effect& range, const Effect& next) {
  if (range.kind != next.kind || next.target < range.target || next.target > range.end()) {
    return false;
  }
  range.source = std::max(range.end(), next.end()) - range.target;
  return true;
}

// Merges each access into one of the few before it if it can, and returns the new end.
Effect* MergeNeighbours(const Effect* from, const Effect* to, Effect* out, ptrdiff_t look_back) {
  Effect* const first = out;
  for (; from != to; ++from) {
    const Effect next = *from;
    const auto absorbs = [&](Effect& range) { return Absorb(range, next); };
    if (std::none_of(out - std::min(look_back, out - first), out, absorbs)) *out++ = next;
  }
  return out;
}

}  // namespace

void Effects::Compact() {
  Effect* out = effects_.begin() + compacted_;
  for (Effect* run = out; run != effects_.end();) {
    if (!run->is_access()) {
      *out++ = *run++;
      compacted_ = out - effects_.begin();
      continue;
    }
    Effect* const run_end = std::find_if_not(
        run, effects_.end(), [](const Effect& effect) { return effect.is_access(); });
    // Loops walk a few arrays in order, so this first pass leaves little to sort.
    Effect* const merged_end = MergeNeighbours(run, run_end, out, 4);
    std::sort(out, merged_end, [](const Effect& a, const Effect& b) {
      return std::pair<uint64_t, uint64_t>(a.kind, a.target) <
             std::pair<uint64_t, uint64_t>(b.kind, b.target);
    });
    out = MergeNeighbours(out, merged_end, out, 1);
    run = run_end;
  }
  effects_.resize(out - effects_.begin());
}

}  // namespace poolproof
