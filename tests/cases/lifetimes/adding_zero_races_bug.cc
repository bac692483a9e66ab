// expect: data-race
// Both workers do an unlocked read-modify-write of `failed`, even though they add 0.

#include <thread>
int failed = 0;
static void Record(bool ok) { failed += ok ? 0 : 1; }
int main() {
  std::thread a([] { Record(true); }), b([] { Record(true); });
  a.join();
  b.join();
}
