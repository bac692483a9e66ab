#include "checker/search/summaries.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace poolproof {
namespace {

using Action = RaceTerms::Action;

bool Has(const uint64_t* bits, uint32_t index) { return (bits[index / 64] >> index % 64 & 1) != 0; }
bool IsSubset(uint64_t part, uint64_t whole) { return (part & ~whole) == 0; }
void Add(uint64_t* bits, uint32_t index) { bits[index / 64] |= uint64_t{1} << index % 64; }
void Remove(uint64_t* bits, uint32_t index) { bits[index / 64] &= ~(uint64_t{1} << index % 64); }

}  // namespace

Summaries::Summaries(const RaceTerms& terms)
    : terms_(terms),
      agent_words_(terms.agent_count / 64 + 1),
      width_(agent_words_ + terms.places.size() / 64 + 1) {
  Store();
}

Summaries::Id Summaries::Before(LabelId label, Id after) {
  if (terms_.actions[label].empty()) return after;
  return befores_.Intern(FingerprintOfPair(label, after), [&] {
    Undo(label, after);
    return Store();
  });
}

Summaries::Id Summaries::Union(std::span<Id> ids) {
  std::ranges::sort(ids);
  ids = {ids.begin(), std::unique(ids.begin(), ids.end())};
  if (ids.size() > 1 && ids.front() == kEmpty) ids = ids.subspan(1);
  if (ids.size() == 1) return ids.front();
  return unions_.Intern(FingerprintOf(ids.data(), ids.size_bytes()), [&] {
    work_.clear();
    for (const Id id : ids) Load(id);
    return Store();
  });
}

std::vector<Summaries::Race> Summaries::RacesIn(LabelId label, Id after) {
  races_.clear();
  Undo(label, after);
  return races_;
}

void Summaries::Undo(LabelId label, Id after) {
  work_.clear();
  Load(after);
  const std::vector<Action>& actions = terms_.actions[label];
  for (size_t index = actions.size(); index-- > 0;) {
    const Action& action = actions[index];
    if (action.kind == Action::Kind::kAccess || action.kind == Action::Kind::kRenew) {
      UndoAccesses(action, index);
      continue;
    }
    for (Word* agents = work_.data(); agents != work_.data() + work_.size(); agents += width_) {
      if (!Has(agents, action.agent)) continue;
      if (action.kind == Action::Kind::kFlow) Add(agents, action.source);
      if (action.kind == Action::Kind::kForget) Remove(agents, action.agent);
    }
  }
}

void Summaries::UndoAccesses(const Action& action, uint32_t index) {
  for (Word* agents = work_.data(); agents != work_.data() + work_.size(); agents += width_) {
    Word* const accesses = agents + agent_words_;
    if (!Has(agents, action.agent)) {
      for (const uint32_t access : action.accesses) {
        if (Has(accesses, access)) races_.push_back({index, access});
      }
    }
    // Whatever is ordered before this write is ordered before the accesses that follow it.
    for (const uint32_t access : action.replaces) Remove(accesses, access);
  }
  if (action.conflicts.empty()) return;

  work_.resize(work_.size() + width_);
  Word* added = &work_[work_.size() - width_];
  Add(added, action.agent);
  if (work_.size() > width_ && std::equal(added, added + agent_words_, added - width_)) {
    work_.resize(work_.size() - width_);
    added -= width_;
  }
  for (const uint32_t access : action.conflicts) Add(added + agent_words_, access);
}

// Puts `work_` in its one shortest form: an access stays only with the smallest sets of agents.
Summaries::Id Summaries::Store() {
  // Copies, which the compiler need not reload after each store.
  const size_t agent_words = agent_words_;
  const size_t width = width_;
  // Folding a set into one word keeps most comparisons to that word.
  order_.clear();
  for (const Word* entry = work_.data(); entry != work_.data() + work_.size(); entry += width) {
    Word folded = 0;
    for (size_t word = 0; word < agent_words; ++word) folded |= entry[word];
    order_.emplace_back(folded, entry);
  }
  // In this order a set comes after its subsets.
  const auto precedes = [&](const Sorted& a, const Sorted& b) {
    if (a.folded != b.folded) return a.folded < b.folded;
    return std::lexicographical_compare(a.entry, a.entry + agent_words, b.entry,
                                        b.entry + agent_words);
  };
  std::ranges::sort(order_, precedes);

  Word* const first = stored_.end();
  auto kept = order_.begin();
  for (auto next = order_.begin(); next != order_.end();) {
    const Sorted sorted = *next;
    Word* const entry = stored_.end();
    std::copy_n(sorted.entry, width, entry);
    for (++next; next != order_.end() && !precedes(sorted, *next); ++next) {
      for (size_t word = agent_words; word < width; ++word) entry[word] |= next->entry[word];
    }
    for (const Sorted& earlier : std::span(order_.begin(), kept)) {
      if (!IsSubset(earlier.folded, sorted.folded)) [[likely]]
        continue;
      if (!std::equal(earlier.entry, earlier.entry + agent_words, entry, IsSubset)) continue;
      for (size_t word = agent_words; word < width; ++word) entry[word] &= ~earlier.entry[word];
    }
    if (std::any_of(entry + agent_words, entry + width, std::identity())) {
      *kept++ = {sorted.folded, stored_.Grow(width)};
    }
  }

  const Id id = ids_.Intern(FingerprintOf(first, (stored_.end() - first) * sizeof(Word)), [&] {
    starts_.push_back(stored_.size());
    return static_cast<Id>(starts_.size() - 2);
  });
  stored_.resize(starts_.back());
  return id;
}

}  // namespace poolproof
