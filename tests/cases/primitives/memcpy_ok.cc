// expect: verified
// One thread fills the front of a buffer while another copies a range that starts just after it.

#include <cassert>
#include <cstring>
#include <thread>

char buffer[128];
char copy[64];

int main() {
  std::thread worker([] { std::memset(buffer, 1, 37); });
  std::memcpy(copy, buffer + 37, sizeof(copy));
  worker.join();
  assert(buffer[0] == 1 && copy[1] == 0);
}
