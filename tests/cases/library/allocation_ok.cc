// expect: verified in matched
// expect: verified in refused
// Allocation succeeds and fails as in glibc.
#include <cassert>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <string_view>

struct Task {
  virtual ~Task() = default;
};
struct alignas(64) TimedTask : Task {
  long deadline = 0;
};

void Matched() {
  free(realloc(calloc(2, 2), 8));
  delete new (std::nothrow) int;
  delete[] new Task[2];
  const Task* const task = new TimedTask;
  delete task;
}

void Refused() {
  const volatile size_t huge = SIZE_MAX / 2;
  assert(malloc(huge) == nullptr && errno == ENOMEM);
  assert(calloc(huge, 4) == nullptr && operator new(huge, std::nothrow) == nullptr);
  void* block = &block;
  assert(posix_memalign(&block, 4, 8) == EINVAL && posix_memalign(&block, 24, 8) == EINVAL);
  assert(posix_memalign(&block, 64, huge) == ENOMEM && block == &block);
  assert(posix_memalign(&block, 64, 8) == 0 && reinterpret_cast<uintptr_t>(block) % 64 == 0);
  assert(realloc(block, huge) == nullptr);
  free(block);
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "matched") Matched();
  if (scenario == "refused") Refused();
}
