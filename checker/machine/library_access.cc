#include "checker/machine/library_access.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "checker/machine/kernel_support.h"
#include "checker/machine/unset.h"

namespace poolproof::kernel {
namespace {

template <typename Char>
size_t TouchCharacters(const Char* text, size_t limit) {
  // The search stops where the object does, and the read then fails there.
  const auto exists = [](const Char* at) {
    return !InArena(AddressOf(at)) || Memory::Exists(AddressOf(at));
  };
  size_t length = 0;
  while (length < limit && exists(text + length) && text[length] != 0) ++length;
  TouchToRead(text, std::min(length + 1, limit) * sizeof(Char));
  return length;
}

}  // namespace

void TouchToCopy(const void* bytes, size_t size) noexcept {
  if (size == 0) return;
  Vm& vm = Vm::Get();
  vm.CheckExists(Effect::kRead, AddressOf(bytes), size);
  if (!InArena(AddressOf(bytes))) return;
  vm.Access(Effect::kRead, AddressOf(bytes), size, kKeepAlive);
  vm.step.Show({Event::Kind::kRead, Operation::kRead, AddressOf(bytes), size});
}

void TouchToRead(const void* bytes, size_t size) noexcept {
  TouchToCopy(bytes, size);
  CheckSet(AddressOf(bytes), size, Purpose::kArgument);
}

void TouchToWrite(void* bytes, size_t size) noexcept {
  if (size == 0) return;
  Vm& vm = Vm::Get();
  vm.CheckExists(Effect::kWrite, AddressOf(bytes), size);
  vm.Access(Effect::kWrite, AddressOf(bytes), size, kKeepAlive);
  vm.step.Show({Event::Kind::kWrite, Operation::kWrite, AddressOf(bytes), size});
}

size_t TouchString(const char* text, size_t limit) noexcept { return TouchCharacters(text, limit); }
size_t TouchWideString(const wchar_t* text, size_t limit) { return TouchCharacters(text, limit); }

void Store(void* to, const void* from, size_t size) {
  TouchToWrite(to, size);
  if (size != 0) std::memcpy(to, from, size);
}

int TakeErrno() noexcept { return std::exchange(errno, 0); }

}  // namespace poolproof::kernel
