// Finding the handler of an exception.

#include <typeinfo>

#include "checker/machine/kernel_support.h"

namespace poolproof::kernel {

const Handler* HandlersAt(uint32_t depth) noexcept {
  static constexpr Handler kNone = {};
  const Frame* frame = poolproof_frame;
  for (; depth > 0 && frame->caller != nullptr; --depth) frame = frame->caller;
  if (frame->caller == nullptr) return nullptr;
  const Handler* const handlers = poolproof_program.handlers[frame->site];
  return handlers != nullptr ? handlers : &kNone;
}

Catch Catches(const void* type, const void* thrown_type, void* object) noexcept {
  const auto* const thrown = static_cast<const std::type_info*>(thrown_type);
  // The library also reads pointers to virtual tables, but the thrown type settles those.
  if (thrown->__is_pointer_p()) Vm::Get().KeepAlive(AddressOf(object), sizeof(void*));
  void* adjusted = thrown->__is_pointer_p() ? *static_cast<void**>(object) : object;
  const bool catches =
      type == nullptr || static_cast<const std::type_info*>(type)->__do_catch(thrown, &adjusted, 1);
  return {catches, adjusted};
}

// Declared where it is used, since to its caller it does not return.
extern "C" void poolproof_unwind(void* flight) { poolproof_exception = flight; }

}  // namespace poolproof::kernel
