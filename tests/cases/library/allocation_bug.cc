// expect: misuse in free_of_new
// expect: misuse in delete_of_malloc
// expect: misuse in delete_of_array
// expect: misuse in delete_through_base
// expect: use-after-free in use_after_shrinking_to_nothing
// A block must be given back in the way that it was got.
#include <cstdlib>
#include <string_view>

int* volatile block;

void FreeOfNew() {
  block = new int;
  free(block);
}
void DeleteOfMalloc() {
  block = static_cast<int*>(malloc(sizeof(int)));
  delete block;
}
void DeleteOfArray() {
  block = new int[1];
  delete block;
}

struct Task {
  int id = 0;
};
struct TimedTask : Task {
  long deadline = 0;
};

void DeleteThroughBase() {
  Task* const task = new TimedTask;
  delete task;
}

void UseAfterShrinkingToNothing() {
  block = static_cast<int*>(malloc(sizeof(int)));
  if (realloc(block, 0) == nullptr) *block = 1;
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "free_of_new") FreeOfNew();
  if (scenario == "delete_of_malloc") DeleteOfMalloc();
  if (scenario == "delete_of_array") DeleteOfArray();
  if (scenario == "delete_through_base") DeleteThroughBase();
  if (scenario == "use_after_shrinking_to_nothing") UseAfterShrinkingToNothing();
}
