// The preconditions of containers that libstdc++ does not assert. The instrumenter calls each with
// the end of the container, whose last members are the same for all elements and allocators.

#include <deque>
#include <list>
#include <string_view>
#include <vector>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {

using ListHeader = std::__detail::_List_node_header;
using ListNode = std::__detail::_List_node_base;

extern "C" {

void poolproof_require_list_has_element(const ListHeader* end) {
  const ListHeader* const list = end - 1;
  if (list->_M_next == list) Misuse("using or removing an element of an empty list");
}

void poolproof_require_list_can_erase(const ListHeader* end, const ListNode* position) {
  if (position == end - 1) Misuse("calling list::erase on end()");
}

void poolproof_require_list_position(const ListNode* const* end) {
  if (IsEndOfList(end[-1])) Misuse("using the element at end() of a list");
}

void poolproof_require_tree_position(const void* const* end) {
  if (IsEndOfTree(end[-1])) Misuse("using the element at end() of a map or set");
}

void poolproof_require_bits_have_element(const std::vector<bool>* end) {
  if (end[-1].empty()) Misuse("using or removing an element of an empty vector<bool>");
}

void poolproof_require_bits_have_index(const std::vector<bool>* end, size_t index) {
  if (index >= end[-1].size()) Misuse("calling vector::operator[] with an index past its end");
}

void poolproof_require_vector_can_erase(const std::vector<char>* end, const char* position) {
  if (position < end[-1]._M_impl._M_start || position >= end[-1]._M_impl._M_finish) {
    Misuse("calling vector::erase on end(), or on an iterator that is not valid");
  }
}

void poolproof_require_deque_can_erase(const std::deque<char>* end,
                                       const std::deque<char>::iterator* position) {
  if (*position == end[-1]._M_impl._M_finish) Misuse("calling deque::erase on end()");
}

void poolproof_require_view_has_length(const std::string_view* end, size_t count) {
  if (count > end[-1].size()) Misuse("calling string_view::remove_suffix with more than it holds");
}

// std::vector says here how much of its block holds elements.
void __sanitizer_annotate_contiguous_container(const void*, const void*, const void* old_end,
                                               const void* new_end) {
  MoveEnd(old_end, new_end);
}

}  // extern "C"
}  // namespace poolproof::intercept
