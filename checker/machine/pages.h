// Address space that reads as zeros and takes memory only where it is touched.

#ifndef POOLPROOF_CHECKER_MACHINE_PAGES_H_
#define POOLPROOF_CHECKER_MACHINE_PAGES_H_

#include <sys/mman.h>

#include <cerrno>
#include <cstddef>
#include <system_error>

#include "checker/abi/layout.h"

namespace poolproof {

inline void* MapPages(Address address, size_t size, int flags) {
  void* pages = mmap(reinterpret_cast<void*>(address), size, PROT_READ | PROT_WRITE,
                     flags | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot reserve address space (is `ulimit -v` set?)");
  }
  return pages;
}

inline void ReserveAt(Address address, size_t size) {
  MapPages(address, size, MAP_PRIVATE | MAP_FIXED_NOREPLACE);
}

template <typename T>
T* Reserve(size_t count) {
  return static_cast<T*>(MapPages(0, count * sizeof(T), MAP_PRIVATE));
}

// The same memory in every process forked afterwards.
template <typename T>
T* ReserveShared(size_t count = 1) {
  return static_cast<T*>(MapPages(0, count * sizeof(T), MAP_SHARED));
}

// An array that grows without moving or calling malloc, which the program's hooks must not enter.
// The memory limit stops a search long before the array is full.
template <typename T>
class PagedVector {
 public:
  PagedVector() : begin_(Reserve<T>(kCapacity)), end_(begin_) {}
  PagedVector(const PagedVector&) = delete;
  ~PagedVector() { munmap(begin_, kCapacity * sizeof(T)); }

  T* begin() const { return begin_; }
  T* end() const { return end_; }
  size_t size() const { return end_ - begin_; }
  bool empty() const { return begin_ == end_; }
  T& back() const { return end_[-1]; }
  T& operator[](size_t index) const { return begin_[index]; }
  void push_back(const T& value) { *end_++ = value; }
  void resize(size_t size) { end_ = begin_ + size; }

  T* Grow(size_t count) {
    end_ += count;
    return end_ - count;
  }

 private:
  static constexpr size_t kCapacity = (size_t{1} << 38) / sizeof(T);

  T* const begin_;
  T* end_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_PAGES_H_
