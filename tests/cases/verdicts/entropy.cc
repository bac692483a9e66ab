// expect: unsupported
// says: random_device
// The checker does not control a random device, so it cannot cover its values.

#include <cassert>
#include <random>

int main() {
  std::random_device device;
  assert(device() != 12345);
}
