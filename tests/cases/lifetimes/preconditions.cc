// expect: misuse in vector-index
// expect: misuse in vector-erase-end
// expect: misuse in bit-index
// expect: misuse in bit-pop
// expect: misuse in deque-pop
// expect: misuse in deque-erase-end
// expect: misuse in list-front
// expect: misuse in list-pop
// expect: misuse in list-erase-end
// expect: misuse in list-end
// expect: misuse in map-end
// expect: misuse in empty-set-begin
// expect: misuse in stack-top
// expect: misuse in heap-pop
// expect: misuse in array-index
// expect: misuse in string-back
// expect: misuse in view-suffix
// expect: misuse in span-index
// expect: misuse in empty-optional
// expect: misuse in null-unique
// expect: misuse in null-shared
// expect: verified in all-kept
// says: calling vector::operator[] with an index past its end
// says: using the value of an empty optional
// says: calling unique_ptr::operator* when it is null
// flags: -U_GLIBCXX_ASSERTIONS
// Each broken precondition of the standard library is a misuse, and code that keeps them passes.

#include <algorithm>
#include <array>
#include <cassert>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <set>
#include <span>
#include <stack>
#include <string>
#include <string_view>
#include <vector>

int sink = 0;

void VectorIndex() {
  std::vector<int> jobs;
  jobs.reserve(4);
  sink = jobs[0];
}

void VectorEraseEnd() {
  std::vector<std::string> names(2);
  names.erase(names.end());
}

void BitIndex() {
  const std::vector<bool> busy(2);
  sink = busy[2];
}

void BitPop() {
  std::vector<bool> busy;
  busy.pop_back();
}

void DequePop() {
  std::deque<int> jobs;
  jobs.pop_front();
}

void DequeEraseEnd() {
  std::deque<int> jobs(2);
  jobs.erase(jobs.end());
}

void ListFront() {
  const std::list<int> jobs;
  sink = jobs.front();
}

void ListPop() {
  std::list<int> jobs;
  jobs.pop_back();
}

void ListEraseEnd() {
  std::list<int> jobs(1);
  jobs.erase(jobs.end());
}

void ListEnd() {
  std::list<int> jobs = {1, 2};
  sink = *std::find(jobs.begin(), jobs.end(), 3);
}

void MapEnd() {
  std::map<int, int> owners = {{1, 2}};
  sink = owners.find(3)->second;
}

void EmptySetBegin() {
  const std::set<int> timers;
  sink = *timers.begin();
}

void StackTop() {
  std::stack<int> jobs;
  sink = jobs.top();
}

void HeapPop() {
  std::priority_queue<int> jobs;
  jobs.pop();
}

void ArrayIndex() {
  std::array<int, 2> slots = {};
  sink = slots[sink + 2];
}

void StringBack() {
  std::string name;
  name.pop_back();
}

void ViewSuffix() {
  std::string_view name = "ab";
  name.remove_suffix(3);
}

void SpanIndex() {
  int slots[4] = {};
  sink = std::span(slots, 2)[2];
}

void EmptyOptional() {
  const std::optional<int> job;
  sink = *job;
}

void NullUnique() {
  const std::unique_ptr<int> job;
  sink = *job;
}

void NullShared() {
  const std::shared_ptr<int> job;
  sink = *job;
}

void AllKept() {
  std::vector<std::string> names(2);
  names.erase(names.end() - 1);
  std::vector<bool> busy(70);
  busy[69] = true;
  assert(busy.back() && !busy.front());
  busy.pop_back();
  std::deque<int> ids(2);
  ids.erase(ids.begin() + 1);
  const auto jobs = std::make_unique<std::list<long>>(1, 1);
  assert(*jobs->begin() == 1 && jobs->back() == 1);
  jobs->erase(jobs->begin());
  const std::set<int> timers = {1, 2, 3, 4};
  for (const int timer : timers) sink += timer;
  std::string_view name = "ab";
  name.remove_suffix(2);
}

int main(int, char** arguments) {
  const std::string_view scenario = arguments[1];
  if (scenario == "vector-index") VectorIndex();
  if (scenario == "vector-erase-end") VectorEraseEnd();
  if (scenario == "bit-index") BitIndex();
  if (scenario == "bit-pop") BitPop();
  if (scenario == "deque-pop") DequePop();
  if (scenario == "deque-erase-end") DequeEraseEnd();
  if (scenario == "list-front") ListFront();
  if (scenario == "list-pop") ListPop();
  if (scenario == "list-erase-end") ListEraseEnd();
  if (scenario == "list-end") ListEnd();
  if (scenario == "map-end") MapEnd();
  if (scenario == "empty-set-begin") EmptySetBegin();
  if (scenario == "stack-top") StackTop();
  if (scenario == "heap-pop") HeapPop();
  if (scenario == "array-index") ArrayIndex();
  if (scenario == "string-back") StringBack();
  if (scenario == "view-suffix") ViewSuffix();
  if (scenario == "span-index") SpanIndex();
  if (scenario == "empty-optional") EmptyOptional();
  if (scenario == "null-unique") NullUnique();
  if (scenario == "null-shared") NullShared();
  if (scenario == "all-kept") AllKept();
}
