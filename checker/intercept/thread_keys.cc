// pthread keys, on one of which libstdc++ builds its at_thread_exit functions.

#include <pthread.h>

#include <climits>
#include <cstdlib>
#include <utility>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

// A thread may end while another deletes a key, but may not use it. So only `usable` can race.
struct Key {
  uint32_t generation;  // Odd while the key exists.
  uint32_t usable;
  Destructor destructor;
};
constexpr pthread_key_t kMaxKeys = 128;
Key keys[kMaxKeys];

// The thread's values that are not null, in increasing order of key.
struct Value {
  pthread_key_t key;
  uint32_t generation;
  void* pointer;
  Value* next;
};
constinit thread_local Value* values = nullptr;
constinit thread_local bool will_destroy_values = false;

// The link to the first value whose key is `key` or above.
Value*& LinkFrom(pthread_key_t key) {
  Value** link = &values;
  while (*link != nullptr && (*link)->key < key) link = &(*link)->next;
  return *link;
}

void* Get(pthread_key_t key) {
  const Value* const value = LinkFrom(key);
  if (value == nullptr || value->key != key) return nullptr;
  return value->generation == Peek(&keys[key].generation) ? value->pointer : nullptr;
}

void Clear(pthread_key_t key) {
  Value*& link = LinkFrom(key);
  if (link != nullptr && link->key == key) Free(std::exchange(link, link->next));
}

void DestroyValue(pthread_key_t key) {
  if (!ReplaysFormatOne()) Change(Operation::kEnd, &keys[key].generation);
  void* const pointer = Get(key);
  const Destructor destructor = Peek(&keys[key].destructor);
  Clear(key);
  if (pointer != nullptr && destructor != nullptr) destructor(pointer);
}

void DestroyValues(void*) {
  for (int round = 0; round < PTHREAD_DESTRUCTOR_ITERATIONS; ++round) {
    for (pthread_key_t key = 0; LinkFrom(key) != nullptr; ++key) {
      key = LinkFrom(key)->key;
      DestroyValue(key);
    }
  }
  while (values != nullptr) Clear(values->key);
}

void Set(pthread_key_t key, void* pointer) {
  if (ReplaysFormatOne()) {
    // That format destroyed the values in the reverse of the order in which they were set.
    const auto destroy = [](void* which) { DestroyValue(static_cast<Key*>(which) - keys); };
    if (pointer != nullptr && Get(key) == nullptr) AfterThreadLocals(destroy, &keys[key]);
  } else if (!std::exchange(will_destroy_values, true)) {
    AfterThreadLocals(DestroyValues, nullptr);
  }
  Clear(key);
  if (pointer == nullptr) return;
  Value*& link = LinkFrom(key);
  auto* const value = static_cast<Value*>(Allocate(sizeof(Value), alignof(Value)));
  *value = {key, Peek(&keys[key].generation), pointer, link};
  link = value;
}

// As in glibc, the lowest that is free.
pthread_key_t Create(Destructor destructor) {
  for (Key& key : keys) {
    const uint32_t generation = Peek(&key.generation);
    if (generation % 2 == 1) continue;
    Acquire(&key);
    Poke(&key.generation, generation + 1);
    Poke(&key.usable, 1);
    Poke(&key.destructor, destructor);
    return &key - keys;
  }
  Stop(Verdict::kIncomplete, "more than 128 pthread keys exist at once");
}

pthread_key_t Usable(pthread_key_t key) {
  if (key >= kMaxKeys || (Peek(&keys[key].usable) == 0 && !ReplaysFormatOne())) {
    Misuse("using a pthread key that was never created, or has been deleted");
  }
  return key;
}

pthread_key_t library_key_plus_one = 0;

void RunAll(void* pointer) {
  for (auto* list = static_cast<Cleanup*>(pointer); RunNext(list);) {
  }
}

// exit() destroys no key's value, so libstdc++ has a handler for its own.
void RunAllAtExit() {
  const pthread_key_t key = Peek(&library_key_plus_one) - 1;
  void* const list = Get(key);
  Clear(key);
  RunAll(list);
}

}  // namespace

void AtThreadExit(Destructor function, void* argument) {
  if (ReplaysFormatOne()) return AfterThreadLocals(function, argument);
  if (Peek(&library_key_plus_one) == 0) {
    Poke(&library_key_plus_one, Create(RunAll) + 1);
    std::atexit(RunAllAtExit);
  }
  const pthread_key_t key = Peek(&library_key_plus_one) - 1;
  Set(key, Prepend(function, argument, static_cast<Cleanup*>(Get(key))));
}

extern "C" {

int pthread_key_create(pthread_key_t* key, Destructor destructor) noexcept {
  Interact(Operation::kCreateKey, key);
  *key = Create(destructor);
  return 0;
}

int pthread_key_delete(pthread_key_t number) noexcept {
  Interact(Operation::kDeleteKey, nullptr);
  Key& key = keys[Usable(number)];
  Watch(&key.generation);  // Whether an ending thread destroys its value depends on this.
  Poke(&key.generation, Peek(&key.generation) + 1);
  key.usable = 0;
  Release(&key);
  return 0;
}

void* pthread_getspecific(pthread_key_t key) noexcept { return Get(Usable(key)); }

int pthread_setspecific(pthread_key_t key, const void* value) noexcept {
  Set(Usable(key), const_cast<void*>(value));
  return 0;
}

}  // extern "C"
}  // namespace poolproof::intercept
