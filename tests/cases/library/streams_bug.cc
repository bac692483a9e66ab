// expect: data-race in same_precision_set
// expect: data-race in imbued
// expect: data-race in wide_flags
// expect: data-race in redirected_without_lock
// expect: data-race in not_synchronised
// expect: data-race in shared_stream
// expect: data-race in printed_tail
// expect: use-after-free in redirected_to_local
// expect: assertion in last_writer_wins
// expect: deadlock|misuse in buffer_locks_again
// expect: terminate in uncaught
// expect: unsupported in standard_input
// expect: unsupported in installed_locale
// A stream is state like any other, be it a standard one.
#include <cassert>
#include <iomanip>
#include <iostream>
#include <locale>
#include <mutex>
#include <sstream>
#include <string>
#include <string_view>
#include <thread>

template <typename First, typename Second>
void Together(First first, Second second) {
  std::thread other(first);
  second();
  other.join();
}

void Print() { std::cout << 1.5 << " seconds\n"; }

void SamePrecisionSet() {
  Together(Print, [] { std::cout.precision(6); });
}
void Imbued() {
  Together(Print, [] { std::cout.imbue(std::locale::classic()); });
}
void WideFlags() {
  Together([] { std::wcerr << 1; }, [] { std::wcerr << std::hex; });
}

void RedirectedWithoutLock() {
  std::ostringstream capture;
  auto* const old = std::cout.rdbuf(capture.rdbuf());
  Together(Print, Print);
  std::cout.rdbuf(old);
}

void NotSynchronised() {
  std::ios::sync_with_stdio(false);
  Together(Print, Print);
}

void SharedStream() {
  std::ostream log(std::cout.rdbuf());
  const auto print = [&] { log << "text"; };
  Together(print, print);
}

void PrintedTail() {
  std::string status = "a status that is too long to be held in place";
  Together([&] { status[30] = '!'; }, [&] { std::clog << status; });
}

void RedirectedToLocal() {
  {
    std::ostringstream capture;
    std::cout.rdbuf(capture.rdbuf());
  }
  Print();
}

// The two orders differ in nothing but the stream's state.
void LastWriterWins() {
  std::mutex mutex;
  const auto set = [&](int digits) {
    const std::lock_guard lock(mutex);
    std::cerr.precision(digits);
  };
  Together([&] { set(1); }, [&] { set(2); });
  assert(std::cerr.precision() == 1);
}

struct LockingBuffer : std::streambuf {
  int overflow(int character) override {
    const std::lock_guard lock(mutex);
    return character;
  }
  std::mutex mutex;
};

void BufferLocksAgain() {
  LockingBuffer buffer;
  const std::lock_guard lock(buffer.mutex);
  std::ostream(&buffer) << 1;
}

void Uncaught() {
  std::istringstream in("x");
  in.exceptions(std::ios::failbit);
  int number = 0;
  in >> number;
}

void StandardInput() {
  std::string line;
  std::getline(std::cin, line);
}

void InstalledLocale() { std::cout.imbue(std::locale("C.UTF-8")); }

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "same_precision_set") SamePrecisionSet();
  if (scenario == "imbued") Imbued();
  if (scenario == "wide_flags") WideFlags();
  if (scenario == "redirected_without_lock") RedirectedWithoutLock();
  if (scenario == "not_synchronised") NotSynchronised();
  if (scenario == "shared_stream") SharedStream();
  if (scenario == "printed_tail") PrintedTail();
  if (scenario == "redirected_to_local") RedirectedToLocal();
  if (scenario == "last_writer_wins") LastWriterWins();
  if (scenario == "buffer_locks_again") BufferLocksAgain();
  if (scenario == "uncaught") Uncaught();
  if (scenario == "standard_input") StandardInput();
  if (scenario == "installed_locale") InstalledLocale();
}
