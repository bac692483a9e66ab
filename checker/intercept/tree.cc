// The compiled part of std::map and std::set, written out so that the machine sees its accesses.
//
// The tree is a treap ranked by address, so its shape depends on its nodes and not on the order
// of their insertion. The header is its only red node.

#include <cstdint>
#include <map>

#include "checker/intercept/intercept.h"

namespace std {
namespace {

using Node = _Rb_tree_node_base;
using Side = Node* Node::*;
constexpr Side kLeft = &Node::_M_left;
constexpr Side kRight = &Node::_M_right;

bool IsHeader(const Node* node) { return node->_M_color == _S_red; }

uint64_t Rank(const Node* node) {
  const uint64_t mixed = reinterpret_cast<uint64_t>(node) * 0x9E3779B97F4A7C15;
  return (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15;
}

// The next node towards `ahead`, or the header.
Node* Neighbour(Node* node, Side ahead, Side behind) {
  if (node->*ahead != nullptr) {
    node = node->*ahead;
    while (node->*behind != nullptr) node = node->*behind;
    return node;
  }
  while (!IsHeader(node->_M_parent) && node->_M_parent->*ahead == node) node = node->_M_parent;
  return node->_M_parent;
}

Node*& LinkTo(const Node* node) {
  Node* const parent = node->_M_parent;
  if (IsHeader(parent)) return parent->_M_parent;
  return parent->_M_left == node ? parent->_M_left : parent->_M_right;
}

void RotateUp(Node* node) {
  Node* const parent = node->_M_parent;
  const Side side = parent->_M_left == node ? kLeft : kRight;
  const Side other = side == kLeft ? kRight : kLeft;
  LinkTo(parent) = node;
  node->_M_parent = parent->_M_parent;
  parent->*side = node->*other;
  if (node->*other != nullptr) (node->*other)->_M_parent = parent;
  node->*other = parent;
  parent->_M_parent = node;
}

}  // namespace

Node* _Rb_tree_increment(Node* node) noexcept {
  if (IsHeader(node)) poolproof::intercept::Forbid("advancing the end iterator of a map or set");
  return Neighbour(node, kRight, kLeft);
}

Node* _Rb_tree_decrement(Node* node) noexcept {
  Node* const before = IsHeader(node) ? node->_M_right : Neighbour(node, kLeft, kRight);
  if (IsHeader(before)) poolproof::intercept::Forbid("stepping before the start of a map or set");
  return before;
}

const Node* _Rb_tree_increment(const Node* node) noexcept {
  return _Rb_tree_increment(const_cast<Node*>(node));
}

const Node* _Rb_tree_decrement(const Node* node) noexcept {
  return _Rb_tree_decrement(const_cast<Node*>(node));
}

// The header's left and right are the first and last nodes.
void _Rb_tree_insert_and_rebalance(const bool on_left, Node* node, Node* parent,
                                   Node& header) noexcept {
  *node = {_S_black, parent, nullptr, nullptr};
  if (parent == &header) {
    header._M_parent = header._M_left = header._M_right = node;
    return;
  }
  const Side side = on_left ? kLeft : kRight;
  parent->*side = node;
  if (header.*side == parent) header.*side = node;
  while (!IsHeader(node->_M_parent) && Rank(node) > Rank(node->_M_parent)) RotateUp(node);
}

Node* _Rb_tree_rebalance_for_erase(Node* const node, Node& header) noexcept {
  if (header._M_left == node) header._M_left = Neighbour(node, kRight, kLeft);
  if (header._M_right == node) header._M_right = Neighbour(node, kLeft, kRight);
  while (node->_M_left != nullptr && node->_M_right != nullptr) {
    RotateUp(Rank(node->_M_left) > Rank(node->_M_right) ? node->_M_left : node->_M_right);
  }
  Node* const child = node->_M_left != nullptr ? node->_M_left : node->_M_right;
  LinkTo(node) = child;
  if (child != nullptr) child->_M_parent = node->_M_parent;
  return node;
}

}  // namespace std
