// Ring: a FIFO for one thread at a time. Unlike std::deque it reuses its memory, so it allocates
// only when it outgrows its largest size so far.

#ifndef POOLPROOF_REFERENCE_RING_H_
#define POOLPROOF_REFERENCE_RING_H_

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

namespace poolproof::internal {

template <typename T>
class Ring {
  static_assert(std::is_nothrow_move_constructible_v<T>,
                "an element whose move can throw could be lost; hold it by std::unique_ptr");

 public:
  Ring() = default;
  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;

  ~Ring() {
    while (size_ != 0) Pop();
    Deallocate();
  }

  std::size_t size() const { return size_; }

  // If this throws std::bad_alloc, `item` and the ring are unchanged.
  void Push(T&& item) {
    if (size_ == length_) Grow();
    std::construct_at(At(size_), std::move(item));
    ++size_;
  }

  // Requires size() > 0.
  T Pop() {
    T item = std::move(*At(0));
    std::destroy_at(At(0));
    // Starting over when empty keeps a mostly empty ring within a few cache lines.
    head_ = --size_ == 0 ? 0 : Wrap(head_ + 1);
    return item;
  }

 private:
  static constexpr std::size_t kFirstLength = 4;

  std::size_t Wrap(std::size_t index) const { return index & (length_ - 1); }
  T* At(std::size_t offset) { return cells_ + Wrap(head_ + offset); }

  void Grow() {
    const std::size_t length = length_ == 0 ? kFirstLength : 2 * length_;
    T* const cells = std::allocator<T>().allocate(length);
    for (std::size_t i = 0; i != size_; ++i) {
      std::construct_at(cells + i, std::move(*At(i)));
      std::destroy_at(At(i));
    }
    Deallocate();
    cells_ = cells;
    length_ = length;
    head_ = 0;
  }

  void Deallocate() {
    if (cells_ != nullptr) std::allocator<T>().deallocate(cells_, length_);
  }

  T* cells_ = nullptr;
  std::size_t length_ = 0;  // Zero or a power of two.
  std::size_t head_ = 0;
  std::size_t size_ = 0;
};

}  // namespace poolproof::internal

#endif  // POOLPROOF_REFERENCE_RING_H_
