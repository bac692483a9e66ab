// Task: a move-only `void()` callable, which may be empty.
//
// A callable of up to kInlineBytes whose move cannot throw is stored without allocating.

#ifndef POOLPROOF_REFERENCE_TASK_H_
#define POOLPROOF_REFERENCE_TASK_H_

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

namespace poolproof {

class Task {
 public:
  static constexpr std::size_t kInlineBytes = 48;

  Task() = default;

  // A null function pointer or an empty std::function gives an empty task.
  template <typename F, typename Callable = std::decay_t<F>>
    requires(!std::same_as<Callable, Task> && std::invocable<Callable&>)
  Task(F&& callable) {  // NOLINT(bugprone-forwarding-reference-overload): constrained above.
    if (IsNull(callable)) return;
    if constexpr (kFitsInline<Callable>) {
      Store<Callable>(std::forward<F>(callable));
    } else {
      auto call = [boxed = std::make_unique<Callable>(std::forward<F>(callable))] { (*boxed)(); };
      Store<decltype(call)>(std::move(call));
    }
  }

  Task(Task&& other) noexcept { TakeFrom(other); }

  Task& operator=(Task&& other) noexcept {
    if (this != &other) {
      reset();
      TakeFrom(other);
    }
    return *this;
  }

  ~Task() { reset(); }

  explicit operator bool() const noexcept { return operations_ != nullptr; }

  void operator()() {
    if (!*this) throw std::bad_function_call();
    operations_->call(storage_);
  }

  void reset() noexcept {
    if (*this) std::exchange(operations_, nullptr)->destroy(storage_);
  }

  template <typename F>
  static bool IsNull(const F& callable) {
    if constexpr (std::is_pointer_v<F>) return callable == nullptr;
    return false;
  }

  template <typename Signature>
  static bool IsNull(const std::function<Signature>& callable) {
    return !callable;
  }

  static bool IsNull(const Task& task) { return !task; }

 private:
  struct Operations {
    void (*call)(void* self);
    void (*relocate)(void* self, void* to);
    void (*destroy)(void* self);
  };

  template <typename F>
  static constexpr bool kFitsInline = sizeof(F) <= kInlineBytes && alignof(F) <= alignof(void*) &&
                                      std::is_nothrow_move_constructible_v<F>;

  template <typename F>
  static F& As(void* storage) {
    return *std::launder(static_cast<F*>(storage));
  }

  template <typename F>
  static constexpr Operations kOperations = {
      [](void* self) { static_cast<void>(As<F>(self)()); },
      [](void* self, void* to) {
        ::new (to) F(std::move(As<F>(self)));
        As<F>(self).~F();
      },
      [](void* self) { As<F>(self).~F(); },
  };

  template <typename F, typename Source>
  void Store(Source&& source) {
    ::new (static_cast<void*>(storage_)) F(std::forward<Source>(source));
    operations_ = &kOperations<F>;
  }

  void TakeFrom(Task& other) noexcept {
    operations_ = std::exchange(other.operations_, nullptr);
    if (*this) operations_->relocate(other.storage_, storage_);
  }

  const Operations* operations_ = nullptr;
  alignas(void*) std::byte storage_[kInlineBytes];
};

}  // namespace poolproof

#endif  // POOLPROOF_REFERENCE_TASK_H_
