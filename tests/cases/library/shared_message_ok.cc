// expect: verified
// Each worker assigns the shared const error to its own slot. The message's count is atomic inside
// libstdc++.
#include <stdexcept>
#include <thread>
const std::runtime_error kCancelled("cancelled");
std::runtime_error last_error[2] = {std::runtime_error("none"), std::runtime_error("none")};
void Work(int id) { last_error[id] = kCancelled; }
int main() {
  std::thread a(Work, 0), b(Work, 1);
  a.join();
  b.join();
}
