// expect: crash in constant-index
// expect: crash in negative-index
// expect: crash in member-of-global
// expect: crash in next-row
// expect: crash in element-with-methods
// expect: crash in atomic-element
// expect: crash in mutex-element
// expect: crash in reference-to-element
// expect: crash in returned-element
// expect: crash in fill-member
// expect: crash in clear-member
// expect: crash in std-array-data
// expect: crash in past-scalar
// expect: crash in table-inlined
// expect: crash in table-unseen
// expect: crash in table-walked
// expect: crash in literal
// expect: crash in next-global
// expect: crash in next-block
// expect: crash in next-local
// expect: verified in all-within
// expect: verified in built-in-caller
// expect: verified in trailing-array
// expect: verified in class-from-member
// An access must stay in its own array or object, even where another lies just beyond.

#include <pthread.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <string_view>
#include <thread>

struct Ring {
  int slots[2] = {};
  int tail = 0;
};
struct Tasks {
  std::function<void()> slots[2];
  std::function<void()> spare;
};
struct Flags {
  std::atomic<int> raised[2] = {};
  std::atomic<int> other = 0;
};
struct Locks {
  pthread_mutex_t each[2] = {};
  pthread_mutex_t other = {};
};
struct Wrapped {
  std::array<int, 2> slots = {};
  int tail = 0;
};
struct Message {
  int length;
  char text[1];
};
struct Named {
  int id;
  char name[4];
};
struct Cell {
  char storage[8];
  Cell* next;
};

constexpr int kDelays[] = {1, 2, 4};
int two = 2;
int sink = 0;
Ring global_ring;
int first[2];
int second[8];

[[gnu::noinline]] int& At(Ring& ring, int index) { return ring.slots[index]; }
Tasks MakeTasks() {
  Tasks tasks;
  return tasks;
}
int Get(const int* values, int index) { return values[index]; }
[[gnu::noinline]] int GetUnseen(const int* values, int index) { return values[index]; }

void ConstantIndex() {
  Ring ring;
  sink = Get(ring.slots, 2);
}

void NegativeIndex() {
  Ring rings[2];
  rings[1].slots[1 - two] = 1;
}

void MemberOfGlobal() { global_ring.slots[two] = 1; }

void NextRow() {
  int grid[2][2] = {};
  grid[0][two] = 1;
}

void ElementWithMethods() {
  Tasks tasks;
  tasks.slots[two] = [] {};
}

void AtomicElement() {
  Flags flags;
  flags.raised[two] = 1;
}

void MutexElement() {
  Locks locks;
  pthread_mutex_trylock(&locks.each[two]);
}

void ReferenceToElement() {
  Ring ring;
  int& slot = ring.slots[two];
  slot = 1;
}

void ReturnedElement() {
  Ring ring;
  At(ring, two) = 1;
}

void FillMember() {
  Ring ring;
  std::fill(ring.slots, ring.slots + two + 1, 7);
}

void ClearMember() {
  Ring ring;
  std::memset(ring.slots, 0, sizeof(int) * (two + 1));
}

void StdArrayData() {
  Wrapped wrapped;
  wrapped.slots.data()[two] = 1;
}

void PastScalar() {
  const int only = 1;
  sink = Get(&only, 1);
}

void TableInlined() { sink = Get(kDelays, 3); }

void TableUnseen() { sink = GetUnseen(kDelays, 100); }

void TableWalked() {
  static const int* next = kDelays;
  for (int i = 0; i < 4; ++i) sink += *next++;
}

void Literal() {
  const char* const name = "ab";
  sink = name[two + 1];
}

void NextGlobal() {
  second[0] = 1;
  sink = GetUnseen(first, 4);
}

void NextBlock() {
  std::unique_ptr<int[]> blocks[2];
  for (auto& block : blocks) block = std::make_unique<int[]>(2);
  blocks[0][two + 2] = 1;
}

void NextLocal() {
  const int small[2] = {};
  const int large[8] = {};
  sink = GetUnseen(large, 0) + GetUnseen(small, 4);
}

void AllWithin() {
  Ring ring;
  std::fill(ring.slots, &ring.slots[two], 7);
  const int* const end = &ring.slots[2];
  assert(end[-1] == 7);
  for (int& slot : ring.slots) slot = 1;
  int grid[2][2] = {};
  std::memset(grid, 1, sizeof grid);
  assert(Get(kDelays, 2) == 4 && GetUnseen(kDelays + 3, -1) == 4);
}

void BuiltInCaller() { assert(!MakeTasks().spare); }

void TrailingArray() {
  auto* const message = static_cast<Message*>(std::malloc(sizeof(Message) + 8));
  message->text[two + 4] = 'a';
  std::free(message);
}

void ClassFromMember() {
  Cell cell = {};
  void* const given = cell.storage;
  assert(static_cast<Cell*>(given)->next == nullptr);
  Named named = {};
  char* const name = named.name;
  assert(reinterpret_cast<Named*>(name - offsetof(Named, name))->id == 0);
}

int main(int, char** arguments) {
  const std::string_view scenario = arguments[1];
  if (scenario == "constant-index") ConstantIndex();
  if (scenario == "negative-index") NegativeIndex();
  if (scenario == "member-of-global") MemberOfGlobal();
  if (scenario == "next-row") NextRow();
  if (scenario == "element-with-methods") ElementWithMethods();
  if (scenario == "atomic-element") AtomicElement();
  if (scenario == "mutex-element") MutexElement();
  if (scenario == "reference-to-element") ReferenceToElement();
  if (scenario == "returned-element") ReturnedElement();
  if (scenario == "fill-member") FillMember();
  if (scenario == "clear-member") ClearMember();
  if (scenario == "std-array-data") StdArrayData();
  if (scenario == "past-scalar") PastScalar();
  if (scenario == "table-inlined") TableInlined();
  if (scenario == "table-unseen") TableUnseen();
  if (scenario == "table-walked") TableWalked();
  if (scenario == "literal") Literal();
  if (scenario == "next-global") NextGlobal();
  if (scenario == "next-block") NextBlock();
  if (scenario == "next-local") NextLocal();
  if (scenario == "all-within") AllWithin();
  if (scenario == "built-in-caller") BuiltInCaller();
  if (scenario == "trailing-array") TrailingArray();
  if (scenario == "class-from-member") ClassFromMember();
}
