// expect: verified in padding
// expect: verified in members
// expect: verified in bit_fields
// expect: verified in optionals
// expect: verified in reals
// expect: verified in unions
// expect: verified in functions
// expect: verified in strings
// expect: verified in bits
// expect: verified in atomics
// expect: verified in large_atomics
// expect: verified in result_in_place
// expect: verified in selection
// expect: verified in blocks
// Unset bits may be copied anywhere, so long as nothing depends on them.

#include <algorithm>
#include <any>
#include <array>
#include <atomic>
#include <bitset>
#include <cassert>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

struct Padded {
  char tag;
  int number;
};

struct Half {
  Half() {}
  int set = 1;
  int unset;
};

template <typename T>
[[gnu::noinline]] T Same(T value) {
  return value;
}

Padded MakePadded(int number) {
  Padded padded;
  padded.tag = 'a';
  padded.number = number;
  return padded;
}

void Padding() {
  std::vector<Padded> all = {MakePadded(2), Same(MakePadded(1))};
  std::ranges::sort(all, {}, &Padded::number);
  assert(all[0].tag == 'a' && all[0].number == 1);
}

void Members() {
  Half first;
  auto second = std::make_unique<Half>(Same(first));
  std::swap(first.unset, second->unset);
  second->unset = Same(first.unset) + 1;
  assert(second->set == 1);
}

void BitFields() {
  struct Flags {
    unsigned low : 3;
    int middle : 7;
    bool high : 1;
  };
  const auto flags = std::make_unique_for_overwrite<Flags>();
  flags->middle = -2;
  assert(Same(*flags).middle == -2);
  flags->high = true;
  assert(flags->high && flags->middle < 0);
}

void Optionals() {
  assert(!Same(std::optional<int>()) && !Same(std::optional<double>()));
  assert(Same(std::optional<char>()).value_or('a') == 'a');
  assert(!Same(std::optional<std::array<float, 3>>()));
  std::deque<std::optional<long>> queue(2);
  queue.push_back(3);
  assert(queue[0] == queue[1] && queue[0] < queue[2]);
}

void Reals() {
  struct Point {
    float x, y, z;
  } point;
  point.y = 2;
  assert(Same(point).y == 2);
  assert(Same(*std::make_unique<long double>(1.5L)) > 1);
}

void Unions() {
  union Either {
    char small;
    long large;
  } either;
  either.small = 1;
  assert(Same(either).small == 1);
  std::variant<char, long, std::string> variant = 'a';
  assert(std::get<char>(Same(variant)) == 'a');
  assert(std::get<0>(Same(std::variant<char, int>('b'))) == 'b');
  assert(std::any_cast<char>(Same(std::any('c'))) == 'c');
}

void Functions() {
  std::function<int()> small = [letter = 'a'] { return letter; };
  std::function<int()> empty;
  std::swap(small, empty);
  assert(Same(empty)() == 'a' && !small);
  assert(std::get<1>(Same(std::tuple(std::less<>(), 'a', 2))) == 'a');
}

void Strings() {
  std::string small = "ab";
  std::string other = Same(small) + "c";
  small.swap(other);
  assert(small == "abc" && other.find('b') == 1 && std::to_string(12) == "12");
  assert(std::hash<std::string>()(small) != 0);
}

void Bits() {
  std::vector<bool> bits;
  for (int index = 0; index < 70; ++index) bits.push_back(index % 3 == 0);
  bits.flip();
  bits.insert(bits.begin(), true);
  assert(std::ranges::count(Same(bits), true) == 47 && bits == Same(bits));
  assert(std::bitset<9>(5).count() == 2);
}

void Atomics() {
  std::atomic<Padded> atomic(MakePadded(1));
  assert(atomic.load().number == 1);
  std::thread writer([&] {
    atomic.store(MakePadded(2));
    atomic.notify_one();
  });
  atomic.wait(MakePadded(1));
  writer.join();
  Padded expected = MakePadded(2);
  while (!atomic.compare_exchange_strong(expected, MakePadded(3))) {
  }
  assert(atomic.exchange(MakePadded(4)).number == 3);
}

void LargeAtomics() {
  using Large = std::array<Padded, 3>;
  std::atomic<Large> atomic(Large{MakePadded(1), MakePadded(2), MakePadded(3)});
  Large expected = atomic.load();
  while (!atomic.compare_exchange_strong(expected, Large{})) {
  }
  assert(expected[2].number == 3);
}

void ResultInPlace() {
  struct Named {
    int unset;
    std::string name;
  };
  const auto make = [] {
    Named named;
    named.name = "a";
    return named;
  };
  assert(Same(make()).name == "a");
}

void Selection() {
  Half half;
  const int chosen = Same(true) ? half.set : half.unset;
  assert(chosen == 1 && (half.unset & Same(0)) == 0);
}

void Blocks() {
  auto* numbers = static_cast<int*>(std::calloc(2, sizeof(int)));
  numbers = static_cast<int*>(std::realloc(numbers, 4 * sizeof(int)));
  std::memmove(numbers + 1, numbers, 3 * sizeof(int));
  assert(numbers[2] == 0);
  std::free(numbers);
}

int main(int, char** arguments) {
  const std::string_view scenario = arguments[1];
  if (scenario == "padding") Padding();
  if (scenario == "members") Members();
  if (scenario == "bit_fields") BitFields();
  if (scenario == "optionals") Optionals();
  if (scenario == "reals") Reals();
  if (scenario == "unions") Unions();
  if (scenario == "functions") Functions();
  if (scenario == "strings") Strings();
  if (scenario == "bits") Bits();
  if (scenario == "atomics") Atomics();
  if (scenario == "large_atomics") LargeAtomics();
  if (scenario == "result_in_place") ResultInPlace();
  if (scenario == "selection") Selection();
  if (scenario == "blocks") Blocks();
}
