// How the program starts, and the ways in which it ends.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <ios>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

// A list that any thread may add to. Peek and Poke keep it from racing or ordering anything.
struct ExitHandler {
  void (*function)(void*);
  void* argument;
};
constexpr uint32_t kMaxExitHandlers = 1024;
uint32_t exit_handler_count = 0;
ExitHandler exit_handlers[kMaxExitHandlers];

void CheckStatus(int status) {
  if (status == 0) return;
  char message[64];
  std::snprintf(message, sizeof message, "the program exited with status %d", status);
  Stop(Verdict::kAssertion, message);
}

}  // namespace

extern "C" {

// The instrumenter defines these two.
void poolproof_construct_globals();
int poolproof_main(int count, char** arguments, char** environment);

void poolproof_start(void*, void* argument) {
  static char name[] = "model";
  static char* arguments[3];
  arguments[0] = name;
  const bool has_argument = *static_cast<char*>(argument) != '\0';
  if (has_argument) arguments[1] = static_cast<char*>(argument);
  poolproof_construct_globals();
  std::exit(poolproof_main(has_argument ? 2 : 1, arguments, &arguments[2]));
}

int __cxa_atexit(void (*function)(void*), void* argument, void*) noexcept {
  const uint32_t index = Peek(&exit_handler_count);
  if (index == kMaxExitHandlers) Stop(Verdict::kIncomplete, "more than 1024 static destructors");
  Poke(&exit_handler_count, index + 1);
  Poke(&exit_handlers[index].function, function);
  Poke(&exit_handlers[index].argument, argument);
  Release(&exit_handlers[index]);
  return 0;
}

int atexit(void (*function)()) noexcept {
  return __cxa_atexit([](void* pointer) { reinterpret_cast<void (*)()>(pointer)(); },
                      reinterpret_cast<void*>(function), nullptr);
}

void exit(int status) noexcept {
  CheckStatus(status);
  DestroyThreadLocals();
  // Another thread may be about to construct a static, which then has to be destroyed.
  Interact(Operation::kExit, nullptr);
  while (const uint32_t count = Peek(&exit_handler_count)) {
    Poke(&exit_handler_count, count - 1);
    ExitHandler& handler = exit_handlers[count - 1];
    Acquire(&handler);
    Peek (&handler.function)(Peek(&handler.argument));
  }
  ExitProgram();
}

void _exit(int status) {
  CheckStatus(status);
  ExitProgram();
}

void _Exit(int status) noexcept { _exit(status); }
void quick_exit(int status) noexcept { _exit(status); }
void abort() noexcept { Stop(Verdict::kCrash, "abort() was called"); }
void __cxa_pure_virtual() { Stop(Verdict::kCrash, "a pure virtual function was called"); }

[[noreturn]] void __assert_fail(const char* condition, const char*, unsigned,
                                const char*) noexcept {
  char message[512];
  std::snprintf(message, sizeof message, "assert(%s) failed", condition);
  Stop(Verdict::kAssertion, message);
}

}  // extern "C"
}  // namespace poolproof::intercept

namespace std {

// The checker's own copies keep the standard streams open.
ios_base::Init::Init() = default;
ios_base::Init::~Init() = default;

}  // namespace std
