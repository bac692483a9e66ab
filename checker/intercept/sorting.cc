// qsort, whose comparisons are the program's own code. The header defines bsearch.

#include <cstddef>

#include "checker/intercept/library.h"

namespace {

using Comparison = int (*)(const void*, const void*);

// Stable, as glibc's is.
void MergeSort(char* items, size_t count, size_t size, Comparison compare, char* scratch) {
  if (count < 2) return;
  char* const middle = items + count / 2 * size;
  char* const end = items + count * size;
  MergeSort(items, count / 2, size, compare, scratch);
  MergeSort(middle, count - count / 2, size, compare, scratch);
  char* out = scratch;
  for (char *left = items, *right = middle; left != middle; out += size) {
    char*& next = right == end || compare(left, right) <= 0 ? left : right;
    __builtin_memcpy(out, next, size);
    next += size;
  }
  __builtin_memcpy(items, scratch, out - scratch);
}

}  // namespace

extern "C" {

void qsort(void* items, size_t count, size_t size, Comparison compare) {
  if (count < 2 || size == 0) return;
  struct Scratch {
    ~Scratch() { poolproof::kernel::Free(bytes); }
    void* bytes;
  } const scratch{poolproof::kernel::Allocate(count * size, 1)};
  MergeSort(static_cast<char*>(items), count, size, compare, static_cast<char*>(scratch.bytes));
}

}  // extern "C"
