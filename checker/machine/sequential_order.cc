#include "checker/machine/sequential_order.h"

#include <algorithm>
#include <utility>

namespace poolproof {
namespace {

constexpr Views kOfStore = Only(kUpToStore) | Only(kUpToReads);
constexpr Views kOfOrder = Only(kSequenced) | Only(kFenced) | Only(kBeforeFence) | kOfStore;

}  // namespace

// If A is coherence-ordered before B, then the sources of A precede B if that is seq_cst, and any
// seq_cst fence that B happens before. The sources are A, if it is seq_cst, and the seq_cst fences
// that happen before it. This operation is B for those at earlier places, and A for the rest.
void Placement::PlaceAccess(Address address, uint32_t age, bool writes, bool is_sequential) {
  const Agent store = ObjectAgent(address, age);
  Stores sources;
  for (size_t index = 0; index < histories_.size(); ++index) {
    const StoreHistory& history = histories_[index];
    const Views own = history.ViewsOf(thread_);
    if (is_sequential) {
      up_to_this_.push_back(history.address == address
                                ? history.newest() - age
                                : std::max(own[kSequenced], history.ViewsOf(store)[kUpToStore]));
    }
    sources.push_back(std::max(own[kFenced], is_sequential ? up_to_this_.back() : uint8_t{0}));
  }

  // A folded store has no one place, so no operation is known to come after this one.
  const size_t index = histories_.Find(address);
  const auto place = static_cast<uint8_t>(age == 0 ? 0 : histories_[index].newest() - age);
  if (age > 0 && histories_[index].stores[place].is_folded) return;

  Raise(store, writes ? kOfStore : Only(kUpToReads), sources);
  if (age == 0) return;
  for (uint32_t later = 0; later < age; ++later) {
    Raise(ObjectAgent(address, later), kOfStore, sources);
  }
  PutBeforeLaterOnes(index, place, sources);
}

// Whatever follows an operation at a later place than `place` follows the sources too.
void Placement::PutBeforeLaterOnes(size_t index, uint8_t place, const Stores& sources) {
  boost::container::small_vector<std::pair<Agent, Views>, 16> followers;
  for (const auto& [agent, views] : histories_[index].views) {
    Views which = Views(views > place) & kOfOrder;
    if (views[kSeen] > place) which |= Only(kBeforeFence);
    if (Any(which)) followers.emplace_back(agent, which);
  }
  for (const auto& [agent, which] : followers) Raise(agent, which, sources);
}

void Placement::PlaceFence() {
  for (size_t index = 0; index < histories_.size(); ++index) {
    const Views own = histories_[index].ViewsOf(thread_);
    up_to_this_.push_back(std::max({own[kSeen], own[kSequenced], own[kFenced], own[kBeforeFence]}));
  }
  Raise(thread_, Only(kFenced) | Only(kBeforeFence), up_to_this_);
}

void Placement::Finish() { Raise(thread_, Only(kSequenced), up_to_this_); }

void Placement::Raise(Agent agent, Views which, const Stores& stores) {
  for (size_t index = 0; index < stores.size(); ++index) {
    histories_.Raise(index, agent, which & stores[index]);
  }
}

}  // namespace poolproof
