// expect: verified
// [basic.ios.members]: after rdbuf(sb), cout writes to sb. The writers here hold a lock.
#include <cassert>
#include <iostream>
#include <mutex>
#include <sstream>
#include <thread>
std::mutex m;
void Log() {
  std::lock_guard lock(m);
  std::cout << "a task has finished\n";
}
int main() {
  std::ostringstream capture;
  auto* old = std::cout.rdbuf(capture.rdbuf());
  std::thread t(Log);
  Log();
  t.join();
  std::cout.rdbuf(old);
  assert(capture.str().size() == 40);
}
