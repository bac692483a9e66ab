#include "checker/machine/folding.h"

namespace poolproof {

std::optional<Repeat> FindRepeat(const StoreHistory& history) {
  if (!history.early_stores.empty()) return std::nullopt;
  for (uint32_t second = 2; second < history.newest(); ++second) {
    const StoreHistory::Store& later = history.stores[second];
    for (uint32_t first = second; later.author.is_known && first-- > 1;) {
      const StoreHistory::Store& earlier = history.stores[first];
      if (earlier.author == later.author && earlier.value == later.value &&
          earlier.is_taken == later.is_taken) {
        return Repeat{first, second};
      }
    }
  }
  return std::nullopt;
}

void Fold(StoreHistory& history, Repeat repeat) {
  for (uint32_t store = repeat.first; store < repeat.second; ++store) {
    history.stores[store].is_folded = true;
    history.stores[store].joins_previous |= store > repeat.first;
  }
  history.stores.erase(history.stores.nth(repeat.second));
  // Whoever had seen the second has now seen the one before it, and so may use the first.
  const auto second = static_cast<uint8_t>(repeat.second);
  for (auto& [agent, views] : history.views) views -= Views(views >= second) & 1;
}

}  // namespace poolproof
