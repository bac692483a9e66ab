// expect: verified
// options: --fixed-addresses
// says: addresses and thread ids are fixed
// Ten blocks can lie in over three million orders, of which the option leaves one.

#include <cassert>
#include <set>

int main() {
  std::set<int*> blocks;
  for (int i = 0; i < 10; ++i) blocks.insert(new int(i));
  assert(blocks.size() == 10);
  for (const int* block : blocks) delete block;
}
