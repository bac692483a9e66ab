// expect: verified
// Whichever thread drops the last reference destroys the object, once, after both have used it.

#include <cassert>
#include <memory>
#include <thread>

int destroyed = 0;

struct Pair {
  ~Pair() { destroyed += first + second; }

  int first = 0;
  int second = 0;
};

int main() {
  auto pair = std::make_shared<Pair>();
  std::thread worker([pair] { pair->first = 1; });
  pair->second = 2;
  pair.reset();
  worker.join();
  assert(destroyed == 3);
}
