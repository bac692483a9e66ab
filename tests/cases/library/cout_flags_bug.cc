// expect: data-race
// setw and hex write std::cout's format state, which the standard does not protect.
#include <iomanip>
#include <iostream>
#include <thread>
void Work(int id) { std::cout << std::hex << std::setw(4) << id << std::dec << '\n'; }
int main() {
  std::thread a(Work, 1), b(Work, 2);
  a.join();
  b.join();
}
