// expect: crash in end-of-vector
// expect: crash in reserved-only
// expect: crash in after-pop-back
// expect: crash in after-clear
// expect: any-bug in after-pop-front
// expect: verified in grown-and-shrunk
// A container's spare room holds no elements, although its memory is still allocated.

#include <algorithm>
#include <cassert>
#include <deque>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

int sink = 0;

void EndOfVector() {
  std::vector<int> ids;
  ids.reserve(4);
  ids.push_back(1);
  sink = *std::find(ids.begin(), ids.end(), 2);
}

void ReservedOnly() {
  std::vector<char> done;
  done.reserve(2);
  std::fill_n(done.begin(), 2, 1);
}

void AfterPopBack() {
  std::vector<int> ids = {1, 2};
  const int& last = ids.back();
  ids.pop_back();
  sink = last;
}

void AfterClear() {
  std::vector<int> ids = {1, 2};
  const auto first = ids.begin();
  ids.clear();
  *first = 3;
}

void AfterPopFront() {
  std::deque<int> ids = {1, 2};
  const int& first = ids.front();
  ids.pop_front();
  assert(first == 1);
}

void GrownAndShrunk() {
  std::vector<char> bytes;
  bytes.reserve(3);
  std::fill_n(std::back_inserter(bytes), 5, 'a');
  bytes.erase(bytes.begin(), bytes.begin() + 2);
  bytes.insert(bytes.begin() + 1, 2, 'b');
  bytes.resize(7);
  bytes.assign(2, 'c');
  bytes = std::vector<char>(3, 'd');
  bytes.shrink_to_fit();
  assert(bytes.back() == 'd');
  std::vector<std::string> names(3);
  names.clear();
  names.emplace_back("a");
  const std::vector<std::string> more(2, "b");
  names = more;
  assert(names[1] == "b");
  std::deque<int> ids = {1, 2};
  ids.pop_front();
  ids.push_front(3);
  ids.pop_back();
  ids.push_back(4);
  assert(ids[0] == 3 && ids[1] == 4);
}

int main(int, char** arguments) {
  const std::string_view scenario = arguments[1];
  if (scenario == "end-of-vector") EndOfVector();
  if (scenario == "reserved-only") ReservedOnly();
  if (scenario == "after-pop-back") AfterPopBack();
  if (scenario == "after-clear") AfterClear();
  if (scenario == "after-pop-front") AfterPopFront();
  if (scenario == "grown-and-shrunk") GrownAndShrunk();
}
