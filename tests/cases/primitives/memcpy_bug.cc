// expect: data-race
// One thread fills the front of a buffer while another copies a range that overlaps it by one byte.

#include <cassert>
#include <cstring>
#include <thread>

char buffer[128];
char copy[64];

int main() {
  std::thread worker([] { std::memset(buffer, 1, 37); });
  std::memcpy(copy, buffer + 36, sizeof(copy));
  worker.join();
  assert(buffer[0] == 1 && copy[1] == 0);
}
