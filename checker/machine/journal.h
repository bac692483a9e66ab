#ifndef POOLPROOF_CHECKER_MACHINE_JOURNAL_H_
#define POOLPROOF_CHECKER_MACHINE_JOURNAL_H_

#include <cstring>
#include <type_traits>

#include "checker/machine/pages.h"

namespace poolproof {

// Remembers bytes before they change, so that going back costs only as much as going forward did.
class Journal {
 public:
  void Save(void* bytes, size_t size) {
    uint64_t* entry = words_.Grow(WordsFor(size) + 2);
    std::memcpy(entry, bytes, size);
    entry[WordsFor(size)] = reinterpret_cast<uint64_t>(bytes);
    entry[WordsFor(size) + 1] = size;
  }

  // Returns `object`, ready to be changed.
  template <typename T>
  T& Edit(T& object) {
    static_assert(std::is_trivially_copyable_v<T>);
    Save(&object, sizeof(T));
    return object;
  }

  size_t mark() const { return words_.size(); }

  void RollBack(size_t mark) {
    for (size_t end = words_.size(); end > mark;) {
      const size_t size = words_[end - 1];
      void* bytes = reinterpret_cast<void*>(words_[end - 2]);
      end -= WordsFor(size) + 2;
      std::memcpy(bytes, &words_[end], size);
    }
    words_.resize(mark);
  }

 private:
  static constexpr size_t WordsFor(size_t size) { return (size + 7) / 8; }

  PagedVector<uint64_t> words_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_JOURNAL_H_
