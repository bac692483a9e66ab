// expect: verified in print_together
// expect: verified in width_set_before
// expect: verified in silenced
// expect: verified in format_under_lock
// expect: verified in buffer_that_locks
// expect: verified in synchronised
// expect: verified in writes
// expect: verified in reads
// expect: verified in throws
// expect: verified in words
// Streams give their usual answers, and threads may print to the standard ones at once.
#include <cassert>
#include <iomanip>
#include <iostream>
#include <mutex>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <syncstream>
#include <thread>

template <typename First, typename Second>
void Together(First first, Second second) {
  std::thread other(first);
  second();
  other.join();
}

void Print() {
  std::cout << 1 << ' ' << 2.5 << true << &std::cout << std::string("text") << std::endl;
  std::cerr << "error " << 3U << '\n';
}

void PrintTogether() { Together(Print, Print); }

void WidthSetBefore() {
  std::cout << std::setw(8) << std::boolalpha;
  Together(Print, Print);
}

void Silenced() {
  auto* const old = std::cout.rdbuf(nullptr);
  Together(Print, Print);
  std::cout.rdbuf(old);
  assert(std::cout.good());
}

void FormatUnderLock() {
  std::mutex mutex;
  const auto print = [&] {
    const std::lock_guard lock(mutex);
    assert(std::cout.precision() == 6);
    std::cout << std::setprecision(2) << 0.125 << std::setprecision(6);
  };
  Together(print, print);
}

struct LockingBuffer : std::streambuf {
  std::streamsize xsputn(const char* more, std::streamsize count) override {
    const std::lock_guard lock(mutex);
    text.append(more, count);
    return count;
  }
  std::mutex mutex;
  std::string text;
};

void BufferThatLocks() {
  LockingBuffer buffer;
  auto* const old = std::cout.rdbuf(&buffer);
  Together([] { std::cout << 12; }, [] { std::cout << 34; });
  std::cout.rdbuf(old);
  assert(buffer.text == "1234" || buffer.text == "3412");
}

void Synchronised() {
  std::ostringstream out;
  const auto print = [&] { std::osyncstream(out) << "line " << 1 << '\n'; };
  Together(print, print);
  assert(out.str() == "line 1\nline 1\n");
}

void Writes() {
  std::ostringstream out;
  out << std::setfill('.') << std::setw(5) << std::internal << -12 << std::left << std::setw(3)
      << "a" << std::right << std::boolalpha << std::setw(6) << true << std::hex << std::showbase
      << 255 << ' ' << -1 << std::fixed << std::setprecision(1) << ' ' << 2.75F << ' '
      << static_cast<void*>(nullptr);
  assert(out.str() == "-..12a....true0xff 0xffffffff 2.8 0");
  std::ostringstream moved = std::move(out);
  moved.str("");
  const std::tm date = {.tm_hour = 13, .tm_mday = 2, .tm_year = 100};
  moved << 16 << std::put_time(&date, " %F %H");
  assert(moved.str() == "0x10 2000-01-02 13");
  std::wostringstream wide;
  wide << L"w" << 'n' << std::setw(3) << 7;
  assert(wide.str() == L"wn  7");
}

void Reads() {
  std::stringstream in("12 -3.5 word true skip,rest of line\nlast");
  int whole = 0;
  double real = 0;
  std::string text;
  bool truth = false;
  in >> whole >> real >> text >> std::boolalpha >> truth;
  assert(whole == 12 && real == -3.5 && text == "word" && truth);
  assert(std::getline(in.ignore(9, ','), text) && text == "rest of line");
  std::ostringstream rest;
  rest << in.rdbuf();
  assert(rest.str() == "last" && !(in >> whole) && in.eof());
}

void Throws() {
  std::istringstream in("x");
  in.exceptions(std::ios::failbit);
  int caught = 0;
  try {
    in >> caught;
  } catch (const std::ios::failure& error) {
    caught += error.code() == std::io_errc::stream &&
              std::string_view(error.what()) == "basic_ios::clear: iostream error";
  }
  try {
    std::stoi("99999999999");
  } catch (const std::out_of_range& error) {
    caught += std::string_view(error.what()) == "stoi";
  }
  const std::system_error error(EINVAL, std::system_category(), "start");
  assert(std::string_view(error.what()) == "start: Invalid argument");
  assert(caught == 2 && error.code() == std::errc::invalid_argument);
}

void Words() {
  const int index = std::ios::xalloc() + 20;
  std::ostringstream first;
  first.iword(index) = 5;
  first.register_callback(
      [](std::ios::event, std::ios_base& stream, int at) { ++stream.iword(at); }, index);
  std::ostringstream second;
  second.copyfmt(first);
  assert(second.iword(index) == 6);
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "print_together") PrintTogether();
  if (scenario == "width_set_before") WidthSetBefore();
  if (scenario == "silenced") Silenced();
  if (scenario == "format_under_lock") FormatUnderLock();
  if (scenario == "buffer_that_locks") BufferThatLocks();
  if (scenario == "synchronised") Synchronised();
  if (scenario == "writes") Writes();
  if (scenario == "reads") Reads();
  if (scenario == "throws") Throws();
  if (scenario == "words") Words();
}
