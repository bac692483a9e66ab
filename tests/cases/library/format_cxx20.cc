// expect: verified
// expect: data-race with -DRACE
// Under C++20 the library's header leaves std::format to its compiled part.
#include <cassert>
#include <format>
#include <string>
#include <thread>

int main() {
  std::string name = "worker";
  std::jthread other([&] { name[0] = 'W'; });
#ifndef RACE
  other.join();
#endif
  assert(std::format("{}-{:03} {:.1f}", name, 7, 0.25).ends_with("orker-007 0.2"));
}
