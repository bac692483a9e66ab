// How the program starts, and the ways in which it ends.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <ios>

#include "checker/intercept/intercept.h"

// The instrumenter defines these two.
extern "C" void poolproof_construct_globals();
extern "C" int poolproof_main(int count, char** arguments, char** environment);

namespace poolproof::intercept {
namespace {

// A list that any thread may add to. Peek and Poke keep it from racing or ordering anything.
template <uint32_t kCapacity>
class ExitHandlers {
 public:
  void Add(Destructor function, void* argument) {
    const uint32_t index = Peek(&count_);
    if (index == kCapacity) Stop(Verdict::kIncomplete, "too many exit handlers and statics");
    Poke(&count_, index + 1);
    Poke(&handlers_[index].function, function);
    Poke(&handlers_[index].argument, argument);
    Release(&handlers_[index]);
  }

  void Run() {
    while (const uint32_t count = Peek(&count_)) {
      Poke(&count_, count - 1);
      Entry& handler = handlers_[count - 1];
      Acquire(&handler);
      const Destructor function = Peek(&handler.function);
      function(Peek(&handler.argument));
    }
  }

 private:
  struct Entry {
    Destructor function;
    void* argument;
  };

  uint32_t count_;
  Entry handlers_[kCapacity];
};

ExitHandlers<1024> exit_handlers;
ExitHandlers<64> quick_exit_handlers;
uint32_t exiting = 0;

void CallWithoutArgument(void* function) { reinterpret_cast<void (*)()>(function)(); }

void CheckStatus(int status) {
  if (status == 0) return;
  char message[64];
  std::snprintf(message, sizeof message, "the program exited with status %d", status);
  Stop(Verdict::kAssertion, message);
}

// Another thread may be about to construct a static, which then has to be destroyed.
void BeginExit() {
  Interact(Operation::kExit, nullptr);
  if (Peek(&exiting) != 0) Forbid("exiting a program that is already exiting");
  Poke(&exiting, 1);
}

void CleanUp(int status) noexcept {
  CheckStatus(status);
  DestroyThreadLocals();
  BeginExit();
  exit_handlers.Run();
}

// Unlike a call of exit(), this ends the thread.
[[noreturn]] void ExitByEnding(int status) {
  CleanUp(status);
  AbandonLocks();
  ExitProgram();
}

[[noreturn]] void* RunMain(void* argument) {
  static char name[] = "model";
  static char* arguments[3];
  arguments[0] = name;
  const bool has_argument = *static_cast<char*>(argument) != '\0';
  if (has_argument) arguments[1] = static_cast<char*>(argument);
  poolproof_construct_globals();
  ExitByEnding(poolproof_main(has_argument ? 2 : 1, arguments, &arguments[2]));
}

}  // namespace

void ExitAsLastThread() { ExitByEnding(0); }

extern "C" {

void poolproof_start(void*, void* argument) {
  if (poolproof_calls_pthread_exit()) EndMainThread(RunUntilPthreadExit(RunMain, argument));
  RunMain(argument);
}

void poolproof_forbid(const char* message, const void* object) noexcept { Forbid(message, object); }

int __cxa_atexit(Destructor function, void* argument, void*) noexcept {
  exit_handlers.Add(function, argument);
  return 0;
}

int atexit(void (*function)()) noexcept {
  return __cxa_atexit(CallWithoutArgument, reinterpret_cast<void*>(function), nullptr);
}

int at_quick_exit(void (*function)()) noexcept {
  quick_exit_handlers.Add(CallWithoutArgument, reinterpret_cast<void*>(function));
  return 0;
}

void exit(int status) noexcept {
  CleanUp(status);
  ExitProgram();
}

void quick_exit(int status) noexcept {
  CheckStatus(status);
  if (!ReplaysFormatOne()) BeginExit();
  quick_exit_handlers.Run();
  _exit(status);
}

void _exit(int status) {
  CheckStatus(status);
  ExitProgram();
}

void _Exit(int status) noexcept { _exit(status); }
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
