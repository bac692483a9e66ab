// expect: data-race
// Both workers snprintf into one buffer with no lock. The bytes happen to equal the old ones.
#include <cstdio>
#include <thread>
char state[16] = "idle";
void Work() { std::snprintf(state, sizeof state, "%s", "idle"); }
int main() {
  std::thread a(Work), b(Work);
  a.join();
  b.join();
}
