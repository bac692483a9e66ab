// Small aids for the pools' tests.

#ifndef POOLPROOF_TESTS_REFERENCE_FIXTURES_H_
#define POOLPROOF_TESTS_REFERENCE_FIXTURES_H_

#include <functional>
#include <future>
#include <stdexcept>
#include <thread>
#include <utility>

#include "reference/eager_executor.h"
#include "reference/growable_pool.h"

namespace poolproof {

// Makes tasks that block until Release or its destructor. Declare it after the pool.
class Hold {
 public:
  Task task() const {
    return [released = released_] { released.wait(); };
  }

  void Release() { release_.set_value(); }

 private:
  std::promise<void> release_;
  std::shared_future<void> released_ = release_.get_future();
};

// Either pool, with one worker at most.
template <typename P>
P OneWorker(Count capacity, const RejectionPolicy& policy = Throw(), const Hooks& hooks = {}) {
  return P({.max = 1, .capacity = capacity, .policy = policy, .hooks = hooks});
}

// Starts `allowed` threads, counting it down, and then fails. For one starter at a time.
inline Hooks StartOnly(int& allowed) {
  return {.start_thread = [&allowed](std::function<void()> body) {
    if (allowed == 0) throw std::runtime_error("out of threads");
    --allowed;
    return std::thread(std::move(body));
  }};
}

}  // namespace poolproof

#endif  // POOLPROOF_TESTS_REFERENCE_FIXTURES_H_
