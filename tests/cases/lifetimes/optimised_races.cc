// expect: data-race in same-value
// expect: data-race in or-zero
// expect: data-race in same-value-in-local
// expect: data-race in unused-read-of-local
// expect: data-race in unused-copy
// expect: data-race in unused-part-of-copy
// expect: verified in only-reads
// An access can race although an optimiser would drop it.

#include <string_view>
#include <thread>
#include <vector>

struct Config {
  long size;
  long limit;
};

int shared = 0;
Config config = {};

template <typename Function>
void BesideReader(Function function) {
  const std::jthread reader([] { [[maybe_unused]] const int seen = shared; });
  function();
}

void SameValue() {
  BesideReader([] {
    const int old = shared;
    shared = old;
  });
}

void OrZero() {
  BesideReader([] { shared |= 0; });
}

void SameValueInLocal() {
  int count = 0;
  const std::jthread reader([&] { shared = count; });
  count += 0;
}

void UnusedReadOfLocal() {
  int count = 0;
  const std::jthread writer([&] { count = 1; });
  [[maybe_unused]] const int seen = count;
}

void UnusedCopy() {
  const std::jthread writer([] { config.limit = 1; });
  [[maybe_unused]] const Config copy = config;
}

void UnusedPartOfCopy() {
  const std::jthread writer([] { config.limit = 1; });
  const Config copy = config;
  shared = static_cast<int>(copy.size);
}

void OnlyReads() {
  BesideReader([] { [[maybe_unused]] const int seen = shared + 0; });
}

int main(int, char** arguments) {
  const std::string_view scenario = arguments[1];
  if (scenario == "same-value") SameValue();
  if (scenario == "or-zero") OrZero();
  if (scenario == "same-value-in-local") SameValueInLocal();
  if (scenario == "unused-read-of-local") UnusedReadOfLocal();
  if (scenario == "unused-copy") UnusedCopy();
  if (scenario == "unused-part-of-copy") UnusedPartOfCopy();
  if (scenario == "only-reads") OnlyReads();
}
