// The compiled part of std::list, written out so that the machine sees its accesses.

#include <list>
#include <utility>

namespace std::__detail {
namespace {

void Link(_List_node_base* first, _List_node_base* second) {
  first->_M_next = second;
  second->_M_prev = first;
}

}  // namespace

void _List_node_base::_M_hook(_List_node_base* const position) noexcept {
  Link(position->_M_prev, this);
  Link(this, position);
}

void _List_node_base::_M_unhook() noexcept { Link(_M_prev, _M_next); }

void _List_node_base::_M_transfer(_List_node_base* const first,
                                  _List_node_base* const end) noexcept {
  if (this == end || first == end) return;
  _List_node_base* const last = end->_M_prev;
  Link(first->_M_prev, end);
  Link(_M_prev, first);
  Link(last, this);
}

void _List_node_base::swap(_List_node_base& left, _List_node_base& right) noexcept {
  _List_node_base spare = {&spare, &spare};
  spare._M_transfer(left._M_next, &left);
  left._M_transfer(right._M_next, &right);
  right._M_transfer(spare._M_next, &spare);
}

void _List_node_base::_M_reverse() noexcept {
  _List_node_base* node = this;
  do {
    std::swap(node->_M_next, node->_M_prev);
    node = node->_M_prev;
  } while (node != this);
}

}  // namespace std::__detail
