// Futures, exceptions, once-only work, shared pointers, and the compiled parts of containers.

#include <future>
#include <list>
#include <memory>
#include <mutex>
#include <set>
#include <stdexcept>

#include "tests/native/programs/observe.h"

namespace {

int ErrorOf(auto call) {
  try {
    call();
    return 0;
  } catch (const std::future_error& error) {
    return error.code().value();
  }
}

void FutureErrors() {
  std::future<int> future;
  {
    std::promise<int> promise;
    future = promise.get_future();
    OBSERVE(ErrorOf([&] { promise.get_future(); }));
    OBSERVE(static_cast<int>(future.wait_for(std::chrono::seconds(-1))));
  }
  OBSERVE(ErrorOf([&] { future.get(); }));
  std::promise<int> promise;
  promise.set_value(1);
  OBSERVE(ErrorOf([&] { promise.set_value(2); }));
  future = std::async(std::launch::deferred, [] { return 3; });
  OBSERVE(static_cast<int>(future.wait_for(std::chrono::seconds(0))));
  OBSERVE(future.get());
}

struct Thrown {
  ~Thrown() { Observe("destroyed", std::uncaught_exceptions()); }
};

void ExceptionLifetimes() {
  std::exception_ptr kept;
  try {
    try {
      const Thrown local;
      throw Thrown();
    } catch (const Thrown&) {
      kept = std::current_exception();
      const Thrown local;
      throw;
    }
  } catch (...) {
    OBSERVE(kept == std::current_exception());
    OBSERVE(std::uncaught_exceptions());
  }
  OBSERVE(std::current_exception() == nullptr);
  try {
    const Thrown local;
    std::rethrow_exception(kept);
  } catch (Thrown&) {
    kept = nullptr;
    Observe("still in the handler");
  }
}

void OnceAfterAThrow() {
  std::once_flag once;
  for (int attempt = 0; attempt < 3; ++attempt) {
    const auto work = [&] {
      OBSERVE(attempt);
      if (attempt == 0) throw std::runtime_error("not yet");
      return attempt;
    };
    try {
      static const int value = work();
      std::call_once(once, work);
      OBSERVE(value);
    } catch (const std::runtime_error& error) {
      Observe(error.what());
    }
  }
}

void OwnerCounts() {
  struct Node : std::enable_shared_from_this<Node>, Thrown {};
  auto owner = std::make_shared<Node>();
  const std::weak_ptr<Node> weak = owner;
  OBSERVE(owner.unique());
  OBSERVE(weak.lock().use_count());
  OBSERVE(owner->shared_from_this().unique());
  OBSERVE(weak.use_count());
  owner.reset();
  OBSERVE(weak.expired());
  OBSERVE(weak.lock() == nullptr);
}

long Digits(const auto& first, const auto& last) {
  long digits = 0;
  for (auto digit = first; digit != last; ++digit) digits = digits * 10 + *digit;
  return digits;
}

void Containers() {
  std::list<int> left = {3, 1, 4};
  std::list<int> right;
  left.swap(right);
  left = {5, 9, 2};
  left.splice(std::next(left.begin()), right, std::next(right.begin()), right.end());
  left.reverse();
  OBSERVE(Digits(left.begin(), left.end()));
  left.sort();
  left.merge(right);
  OBSERVE(Digits(left.rbegin(), left.rend()));
  std::multiset<int> set(left.rbegin(), left.rend());
  set.insert(set.end(), 9);
  set.insert(set.begin(), 4);
  set.erase(set.begin());
  set.erase(std::prev(set.end()));
  OBSERVE(Digits(set.begin(), set.end()));
  OBSERVE(Digits(set.rbegin(), set.rend()));
}

}  // namespace

int main(int, char** arguments) {
  RunScenario(arguments, {SCENARIO(FutureErrors), SCENARIO(ExceptionLifetimes),
                          SCENARIO(OnceAfterAThrow), SCENARIO(OwnerCounts), SCENARIO(Containers)});
}
