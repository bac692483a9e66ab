// expect: unsupported
// Standard input is read through a pointer.
#include <cassert>
#include <iostream>
struct Config {
  std::istream* in = &std::cin;
} config;
int main() {
  int n = 0;
  *config.in >> n;
  assert(n != 7);
}
