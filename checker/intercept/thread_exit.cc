// What runs as a thread ends: thread_local destructors, then keys and the at_thread_exit functions.

#include <cxxabi.h>
#include <pthread.h>

#include <cerrno>
#include <cstdint>
#include <utility>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

using Destructor = void (*)(void*);

struct Cleanup {
  Destructor function;
  void* argument;
  Cleanup* next;
};

// Plain pointers, so that only the threads that need it pay for a destructor.
constinit thread_local Cleanup* destructors = nullptr;
constinit thread_local Cleanup* afterwards = nullptr;

bool RunNext(Cleanup*& list) {
  if (list == nullptr) return false;
  const Cleanup cleanup = *list;
  delete std::exchange(list, cleanup.next);
  cleanup.function(cleanup.argument);
  return true;
}

constexpr pthread_key_t kMaxKeys = 32;
uint32_t key_count = 0;
Destructor key_destructors[kMaxKeys];
constinit thread_local void* key_values[kMaxKeys] = {};

void DestroyKeyValue(void* slot) {
  void** const value = static_cast<void**>(slot);
  const Destructor destructor = Peek(&key_destructors[value - key_values]);
  if (destructor != nullptr && *value != nullptr) destructor(std::exchange(*value, nullptr));
}

}  // namespace

void AtThreadExit(Destructor function, void* argument) {
  afterwards = new Cleanup{function, argument, afterwards};
}

void DestroyThreadLocals() {
  while (RunNext(destructors) || RunNext(afterwards)) {
  }
}

extern "C" {

int __cxa_thread_atexit(Destructor function, void* argument, void*) noexcept {
  // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): in a model it does not fail.
  destructors = new Cleanup{function, argument, destructors};
  return 0;
}

int pthread_key_create(pthread_key_t* key, Destructor destructor) noexcept {
  Interact(Operation::kCreateKey, key);
  *key = Peek(&key_count);
  if (*key == kMaxKeys) Stop(Verdict::kIncomplete, "more than 32 pthread keys were created");
  Poke(&key_count, *key + 1);
  Poke(&key_destructors[*key], destructor);
  return 0;
}

int pthread_key_delete(pthread_key_t key) noexcept {
  Interact(Operation::kDeleteKey, nullptr);
  Poke(&key_destructors[key], 0);
  return 0;
}

void* pthread_getspecific(pthread_key_t key) noexcept { return key_values[key]; }

int pthread_setspecific(pthread_key_t key, const void* value) noexcept {
  if (key_values[key] == nullptr && value != nullptr)
    AtThreadExit(DestroyKeyValue, static_cast<void*>(&key_values[key]));
  key_values[key] = const_cast<void*>(value);
  return 0;
}

}  // extern "C"
}  // namespace poolproof::intercept
