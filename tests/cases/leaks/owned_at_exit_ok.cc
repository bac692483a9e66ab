// expect: verified
// exit() does not unwind, so main's local `results` still owns the block.

#include <cstdlib>
#include <thread>
#include <vector>
int main() {
  std::vector<int> results(2);
  std::thread t([p = results.data()] { p[0] = 1; });
  t.join();
  std::exit(results[0] == 1 ? 0 : 1);
}
