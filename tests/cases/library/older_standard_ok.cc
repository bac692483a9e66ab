// expect: verified
// flags: -std=c++17
// Some members of the streams have other names to the linker before C++20.
#include <bitset>
#include <cassert>
#include <complex>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <thread>

struct Log : std::stringbuf {
  int sync() override {
    ++flushes;
    return 0;
  }
  int flushes = 0;
};

int main() {
  Log log;
  std::iostream stream(&log);
  stream << "word " << std::quoted("a b") << std::bitset<2>(1) << std::complex(1.0, 2.0)
         << std::endl;
  assert(log.str() == "word \"a b\"01(1,2)\n" && log.flushes == 1);
  char word[8];
  stream >> word;
  std::istringstream in(word);
  assert(in.str() == "word");
  std::cout << std::this_thread::get_id() << '\n';
}
