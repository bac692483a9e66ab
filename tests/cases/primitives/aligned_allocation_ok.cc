// expect: verified
// Over-aligned new and aligned_alloc give aligned blocks, which another thread may free.

#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <thread>

struct alignas(256) Line {
  int value = 1;
};

bool IsAligned(void* block) {
  void* volatile pointer = block;  // Hides the alignment that the compiler assumes.

  return reinterpret_cast<std::uintptr_t>(pointer) % 256 == 0;
}

int main() {
  void* small = std::malloc(1);
  Line* lines = new Line[2];
  void* raw = std::aligned_alloc(256, 512);
  std::thread worker([&] {
    assert(IsAligned(lines) && IsAligned(raw));
    delete[] lines;
    std::free(raw);
    std::free(small);
  });
  worker.join();
}
