// Throwing and catching. The instrumenter turns unwinding into ordinary returns, and the state that
// the C++ runtime would keep for itself is here, in the program's memory.

#include <cxxabi.h>

#include <cstdio>
#include <exception>
#include <typeinfo>
#include <utility>

#include "checker/abi/hooks.h"
#include "checker/intercept/intercept.h"

// Returns from every function up to the nearest landing pad, which receives `flight`.
extern "C" [[noreturn]] void poolproof_unwind(void* flight);

namespace poolproof::intercept {
namespace {

// Precedes the exception object.
struct alignas(16) Header {
  const std::type_info* type;
  void (*destructor)(void*);
  uint32_t references;
};

// One throw of an object. Several threads may throw the same object at once.
struct Flight {
  void* object;
  void* adjusted;
  Flight* caught_earlier;
};

constinit thread_local Flight* caught = nullptr;
constinit thread_local int uncaught = 0;

Header* HeaderOf(void* object) { return static_cast<Header*>(object) - 1; }

// What pthread_exit throws. Only `catch (...)` and `catch (abi::__forced_unwind&)` see it.
struct ThreadExit {
  void* result;
  bool has_reached_the_top;
};

void DestroyThreadExit(void* object) {
  if (static_cast<ThreadExit*>(object)->has_reached_the_top) return;
  Stop(Verdict::kCrash, "a handler caught the unwinding of pthread_exit() and did not rethrow it");
}

// To the C++ runtime it is foreign: neither uncaught nor current.
bool IsThreadExit(void* object) {
  return poolproof_calls_pthread_exit() && HeaderOf(object)->destructor == DestroyThreadExit;
}

// An increment can be hastened, since the thread already holds a reference.
void AddReference(void* object) {
  if (!Uses(Reduction::kPrivateCounts)) Interact(Operation::kAddOwner, nullptr);
  uint32_t* const references = &HeaderOf(object)->references;
  Poke(references, Peek(references) + 1);
}

void DropReference(void* object) {
  Header* const header = HeaderOf(object);
  if (Peek(&header->references) > 1 || !Uses(Reduction::kPrivateCounts))
    Interact(Operation::kDropException, nullptr);
  const uint32_t left = Peek(&header->references) - 1;
  Poke(&header->references, left);
  Release(header);
  if (left > 0) return;
  Acquire(header);
  if (header->destructor != nullptr) header->destructor(object);
  Free(header);
}

int64_t Select(Flight* flight, const Handler* handlers) {
  for (; handlers->selector != 0; ++handlers) {
    const Catch result = Catches(handlers->type, HeaderOf(flight->object)->type, flight->object);
    if (result.catches == 0) continue;
    flight->adjusted = result.adjusted;
    break;
  }
  return handlers->selector;
}

[[noreturn]] void Terminate(const char* reason, void* object) {
  char message[512];
  const Catch standard = Catches(&typeid(std::exception), HeaderOf(object)->type, object);
  if (standard.catches == 0) Stop(Verdict::kTerminate, reason);
  std::snprintf(message, sizeof message, "%s: %s", reason,
                static_cast<std::exception*>(standard.adjusted)->what());
  Stop(Verdict::kTerminate, message);
}

[[noreturn, gnu::noinline]] void Throw(void* object) {
  AddReference(object);
  auto* const flight = static_cast<Flight*>(Allocate(sizeof(Flight), 1));
  *flight = {object, object, nullptr};
  for (uint32_t depth = 0;; ++depth) {
    const Handler* const handlers = HandlersAt(depth);
    if (handlers == nullptr) Terminate("nothing catches an exception", object);
    if (Select(flight, handlers) != 0) break;
  }
  if (!IsThreadExit(object)) ++uncaught;
  poolproof_unwind(flight);
}

}  // namespace

void* RunUntilPthreadExit(ThreadFunction function, void* argument) {
  try {
    return function(argument);
  } catch (const abi::__forced_unwind&) {
    auto* const exit = static_cast<ThreadExit*>(caught->object);
    exit->has_reached_the_top = true;
    return exit->result;
  }
}

extern "C" void pthread_exit(void* result) {
  void* const object = abi::__cxa_allocate_exception(sizeof(ThreadExit));
  *static_cast<ThreadExit*>(object) = {result, false};
  *HeaderOf(object) = {&typeid(abi::__forced_unwind), DestroyThreadExit, 0};
  Throw(object);
}

}  // namespace poolproof::intercept

int poolproof::poolproof_select(void* flight, const Handler* handlers) noexcept {
  return static_cast<int>(intercept::Select(static_cast<intercept::Flight*>(flight), handlers));
}

using namespace poolproof::intercept;

namespace __cxxabiv1 {
extern "C" {

void* __cxa_allocate_exception(size_t size) noexcept {
  return static_cast<Header*>(Allocate(sizeof(Header) + size, alignof(Header))) + 1;
}

void __cxa_free_exception(void* object) noexcept { Free(HeaderOf(object)); }

__cxa_refcounted_exception* __cxa_init_primary_exception(void* object, std::type_info* type,
                                                         void (*destructor)(void*)) noexcept {
  *HeaderOf(object) = {type, destructor, 0};
  return nullptr;
}

void __cxa_throw(void* object, std::type_info* type, void (*destructor)(void*)) {
  __cxa_init_primary_exception(object, type, destructor);
  Throw(object);
}

void __cxa_rethrow() {
  if (caught == nullptr) Stop(poolproof::Verdict::kTerminate, "`throw;` outside a handler");
  Throw(caught->object);
}

void* __cxa_get_exception_ptr(void* flight) noexcept {
  return static_cast<Flight*>(flight)->adjusted;
}

void* __cxa_begin_catch(void* pointer) noexcept {
  auto* const flight = static_cast<Flight*>(pointer);
  flight->caught_earlier = std::exchange(caught, flight);
  if (!IsThreadExit(flight->object)) --uncaught;
  return flight->adjusted;
}

void __cxa_end_catch() {
  void* const object = caught->object;
  Free(std::exchange(caught, caught->caught_earlier));
  DropReference(object);
}

std::type_info* __cxa_current_exception_type() noexcept {
  return caught == nullptr ? nullptr : const_cast<std::type_info*>(HeaderOf(caught->object)->type);
}

}  // extern "C"
}  // namespace __cxxabiv1

namespace std {

void terminate() noexcept {
  if (caught != nullptr) Terminate("std::terminate was called with an exception", caught->object);
  Stop(poolproof::Verdict::kTerminate,
       "std::terminate was called, as it is when a joinable std::thread is destroyed");
}

int uncaught_exceptions() noexcept { return uncaught; }
bool uncaught_exception() noexcept { return uncaught > 0; }

exception_ptr current_exception() noexcept {
  return exception_ptr(caught == nullptr || IsThreadExit(caught->object) ? nullptr
                                                                         : caught->object);
}

void rethrow_exception(exception_ptr exception) {
  if (!exception) Misuse("rethrowing a null exception_ptr");
  Throw(exception._M_get());
}

nested_exception::~nested_exception() noexcept = default;

namespace __exception_ptr {

exception_ptr::exception_ptr(void* object) noexcept : _M_exception_object(object) { _M_addref(); }
void* exception_ptr::_M_get() const noexcept { return _M_exception_object; }

void exception_ptr::_M_addref() noexcept {
  if (_M_exception_object != nullptr) AddReference(_M_exception_object);
}

void exception_ptr::_M_release() noexcept {
  if (_M_exception_object != nullptr) DropReference(std::exchange(_M_exception_object, nullptr));
}

const type_info* exception_ptr::__cxa_exception_type() const noexcept {
  return HeaderOf(_M_exception_object)->type;
}

}  // namespace __exception_ptr
}  // namespace std
