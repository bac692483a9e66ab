// expect: verified
// The compiler lists an inline variable that has a constructor among the symbols it must keep.

#include <cassert>
#include <string>
#include <thread>

template <typename T>
struct Registry {
  static inline std::string name = "pool";
};

[[gnu::used]] int kept = 1;

int main() {
  std::thread([] { assert(Registry<int>::name.size() == 4 && kept == 1); }).join();
}
