#ifndef POOLPROOF_TESTS_MEMORY_MODEL_RELATION_H_
#define POOLPROOF_TESTS_MEMORY_MODEL_RELATION_H_

#include <array>
#include <bit>
#include <cstdint>

namespace poolproof::testing {

// A binary relation on the numbers below 16.
class Relation {
 public:
  // The pairs of numbers below `size` of which `holds` is true.
  template <typename Predicate>
  static Relation Where(int size, Predicate holds) {
    Relation result;
    for (int from = 0; from < size; ++from) {
      for (int to = 0; to < size; ++to) {
        if (holds(from, to)) result.rows_.at(from) |= 1U << to;
      }
    }
    return result;
  }

  // Relates each number of which `holds` is true to itself.
  template <typename Predicate>
  static Relation Among(int size, Predicate holds) {
    Relation result;
    for (int each = 0; each < size; ++each) result.rows_.at(each) = holds(each) ? 1U << each : 0;
    return result;
  }

  friend Relation operator|(Relation first, const Relation& second) {
    for (int from = 0; from < kSize; ++from) first.rows_[from] |= second.rows_[from];
    return first;
  }

  // One step of the first, then one of the second.
  friend Relation operator*(const Relation& first, const Relation& second) {
    Relation result;
    for (int from = 0; from < kSize; ++from) {
      for (uint32_t rest = first.rows_[from]; rest != 0; rest &= rest - 1) {
        result.rows_[from] |= second.rows_[std::countr_zero(rest)];
      }
    }
    return result;
  }

  // One or more steps.
  Relation Closure() const {
    Relation result = *this;
    for (int via = 0; via < kSize; ++via) {
      const uint16_t onward = result.rows_[via];
      for (uint16_t& row : result.rows_) row |= (row >> via & 1) != 0 ? onward : 0;
    }
    return result;
  }

  bool IsIrreflexive() const {
    for (int each = 0; each < kSize; ++each) {
      if ((rows_[each] >> each & 1) != 0) return false;
    }
    return true;
  }

  bool IsAcyclic() const { return Closure().IsIrreflexive(); }

 private:
  static constexpr int kSize = 16;

  std::array<uint16_t, kSize> rows_ = {};
};

}  // namespace poolproof::testing

#endif  // POOLPROOF_TESTS_MEMORY_MODEL_RELATION_H_
