// The state that a future shares with its promise. Being ready is a flag that is raised once.

// Its members have to be specialised before <future> uses them.
#include <bits/atomic_futex.h>

#include "checker/intercept/intercept.h"

namespace std {

namespace intercept = poolproof::intercept;
using Status = __atomic_futex_unsigned<>;

namespace {

bool AwaitReady(Status* status, intercept::Instant deadline) {
  return intercept::AwaitFlag(poolproof::Operation::kAwaitFuture,
                              intercept::StateIn<uint32_t>(status), deadline);
}

}  // namespace

template <>
unsigned Status::_M_load(memory_order) {
  return AwaitReady(this, intercept::kNoWait) ? 1 : 0;
}

template <>
void Status::_M_load_when_equal(unsigned, memory_order) {
  AwaitReady(this, intercept::kForever);
}

template <>
unsigned Status::_M_load_and_test_until(unsigned, unsigned, bool, memory_order, bool,
                                        chrono::seconds seconds, chrono::nanoseconds nanoseconds) {
  return AwaitReady(this, intercept::Nanoseconds(seconds.count(), nanoseconds.count())) ? 1 : 0;
}

template <>
unsigned Status::_M_load_and_test_until_steady(unsigned, unsigned, bool, memory_order order, bool,
                                               chrono::seconds seconds,
                                               chrono::nanoseconds nanoseconds) {
  return _M_load_and_test_until(0, 1, true, order, true, seconds, nanoseconds);
}

template <>
void Status::_M_store_notify_all(unsigned, memory_order) {
  intercept::RaiseFlag(poolproof::Operation::kMakeReady, intercept::StateIn<uint32_t>(this));
}

}  // namespace std

#include <future>

namespace std {

using SharedState = __future_base::_State_baseV2;

// Two threads may not call get_future at once, so a plain flag serves.
void MarkRetrieved(SharedState* state) asm(
    "_ZNSt13__future_base13_State_baseV221_M_set_retrieved_flagEv");
void MarkRetrieved(SharedState* state) {
  if (std::__exchange(state->_M_retrieved._M_i, true)) {
    __throw_future_error(static_cast<int>(future_errc::future_already_retrieved));
  }
}

__future_base::_Result_base::_Result_base() = default;
__future_base::_Result_base::~_Result_base() = default;

void SharedState::_Make_ready::_S_run(void* pointer) {
  const unique_ptr<_Make_ready> self(static_cast<_Make_ready*>(pointer));
  if (const auto state = self->_M_shared_state.lock()) {
    state->_M_status._M_store_notify_all(_Status::__ready, memory_order_release);
  }
}

void SharedState::_Make_ready::_M_set() { intercept::AtThreadExit(_S_run, this); }

}  // namespace std
