// Term: a formula of linear arithmetic, as plain data that Z3 and ordinary C++ can both evaluate.
//
//   constexpr Term kHasRoom = kQueued < kCapacity;
//
// Terms are built at compile time, so that they are no part of the state that the checker explores.

#ifndef POOLPROOF_PROOFS_LANGUAGE_TERM_H_
#define POOLPROOF_PROOFS_LANGUAGE_TERM_H_

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <stdexcept>

#include "proofs/language/variables.h"

namespace poolproof::proofs {

// A vector that a constant can hold.
template <typename T, size_t kRoom>
class List {
 public:
  constexpr List() = default;
  constexpr List(std::initializer_list<T> items) {
    for (const T& item : items) Add(item);
  }

  constexpr T& Add(const T& item) {
    if (size_ == kRoom) throw std::length_error("a List is full: raise its kRoom");
    return items_[size_++] = item;
  }

  constexpr size_t size() const { return size_; }
  constexpr auto begin() { return items_; }
  constexpr auto end() { return items_ + size_; }
  constexpr auto begin() const { return items_; }
  constexpr auto end() const { return items_ + size_; }

 private:
  size_t size_ = 0;
  T items_[kRoom] = {};
};

struct Term {
  enum class Op { kNumber, kNow, kNext, kNot, kPlus, kMinus, kMin, kLess, kEqual, kAnd, kOr };

  struct Node {
    Op op;
    int number;  // For an operator, how many nodes its last operand has.
    const Variable* variable;
  };

  constexpr Term(int number = 0) { nodes.Add({Op::kNumber, number, nullptr}); }
  constexpr Term(const Variable& variable) { nodes.Add({Op::kNow, 0, &variable}); }

  List<Node, 200> nodes;  // Each operator follows its operands.
};

constexpr Term Combine(Term::Op op, Term left, const Term& right) {
  for (const Term::Node& node : right.nodes) left.nodes.Add(node);
  left.nodes.Add({op, static_cast<int>(right.nodes.size()), nullptr});
  return left;
}

constexpr Term operator!(Term a) {
  a.nodes.Add({Term::Op::kNot, 0, nullptr});
  return a;
}
constexpr Term operator+(const Term& a, const Term& b) { return Combine(Term::Op::kPlus, a, b); }
constexpr Term operator-(const Term& a, const Term& b) { return Combine(Term::Op::kMinus, a, b); }
constexpr Term operator<(const Term& a, const Term& b) { return Combine(Term::Op::kLess, a, b); }
constexpr Term operator==(const Term& a, const Term& b) { return Combine(Term::Op::kEqual, a, b); }
constexpr Term operator&&(const Term& a, const Term& b) { return Combine(Term::Op::kAnd, a, b); }
constexpr Term operator||(const Term& a, const Term& b) { return Combine(Term::Op::kOr, a, b); }
constexpr Term min(const Term& a, const Term& b) { return Combine(Term::Op::kMin, a, b); }
constexpr Term operator-(const Term& a) { return 0 - a; }
constexpr Term operator>(const Term& a, const Term& b) { return b < a; }
constexpr Term operator<=(const Term& a, const Term& b) { return !(b < a); }
constexpr Term operator>=(const Term& a, const Term& b) { return !(a < b); }
constexpr Term operator!=(const Term& a, const Term& b) { return !(a == b); }
constexpr Term Implies(const Term& a, const Term& b) { return !a || b; }
constexpr Term IsSet(const Variable& flag) { return flag != 0; }

constexpr Term operator*(int times, const Term& term) {
  Term sum = term;
  for (; times > 1; --times) sum = sum + term;
  return sum;
}

// Its value once the step has been taken.
constexpr Term After(Term term) {
  for (Term::Node& node : term.nodes) {
    if (node.op == Term::Op::kNow) node.op = Term::Op::kNext;
  }
  return term;
}

inline constexpr Term kAlways = Term(0) < 1;

// `leaf` gives the value of a number or a variable, as an integer, a Z3 expression or a Term.
template <typename Leaf>
auto Evaluate(const Term::Node* node, const Leaf& leaf) -> decltype(leaf(*node)) {
  using enum Term::Op;
  using std::min;
  const Term::Op op = node->op;
  if (op == kNumber || op == kNow || op == kNext) return leaf(*node);
  const auto right = Evaluate(node - 1, leaf);
  if (op == kNot) return !right;
  const auto left = Evaluate(node - 1 - node->number, leaf);
  if (op == kPlus) return left + right;
  if (op == kMinus) return left - right;
  if (op == kMin) return min(left, right);
  if (op == kLess) return left < right;
  if (op == kEqual) return left == right;
  return op == kAnd ? left && right : left || right;
}

template <typename Leaf>
auto Evaluate(const Term& term, const Leaf& leaf) {
  return Evaluate(term.nodes.end() - 1, leaf);
}

}  // namespace poolproof::proofs

#endif  // POOLPROOF_PROOFS_LANGUAGE_TERM_H_
