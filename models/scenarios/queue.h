// BlockingQueue.

#ifndef POOLPROOF_MODELS_SCENARIOS_QUEUE_H_
#define POOLPROOF_MODELS_SCENARIOS_QUEUE_H_

#include <memory>
#include <thread>

#include "checker/model.h"
#include "models/oracles/queue_oracles.h"
#include "models/oracles/reference_adapters.h"
#include "models/scenarios/spec.h"
#include "reference/blocking_queue.h"

namespace poolproof::models {

// `calls=put+put/take,drain/any` is three threads: two puts; a take or a drain; any one call.
inline void QueueIsLinearizable(Spec& spec) {
  oracles::Scripts scripts;
  for (const std::string_view thread : Split(spec.Text("calls", "any"), '/')) {
    auto& script = scripts.emplace_back();
    for (const std::string_view call : Split(thread, '+')) {
      script.push_back(static_cast<oracles::QueueOp>(
          ChooseName(call, {"put", "try_put", "put_for", "take", "try_take", "take_for", "size",
                            "drain", "close"})));
    }
  }
  oracles::Linearizable<oracles::QueueAdapter>(spec.Number("capacity", 1), scripts);
}

// The elements wrap round the queue's storage, outgrow it, and outlast the last take.
inline void QueueKeepsOrderAsItGrows(Spec&) {
  constexpr int kCapacity = 9;
  BlockingQueue<std::unique_ptr<int>> queue(kCapacity);
  int next_in = 0;
  int next_out = 0;
  while (queue.size() < queue.capacity()) {
    queue.put(std::make_unique<int>(next_in++));
    const auto oldest = queue.take().item;
    Check(oldest && **oldest == next_out++, "fifo: an element overtook");
    queue.put(std::make_unique<int>(next_in++));
  }
  auto extra = std::make_unique<int>(next_in);
  Check(queue.try_put(std::move(extra)) == QueueStatus::kFull, "within-bounds: a put overfilled");
  // NOLINTNEXTLINE(bugprone-use-after-move): that is the promise.
  Check(extra != nullptr, "fifo: a failed put took the element");
}

// To move this element is to copy it, so each one left undestroyed is still an owner.
inline void QueueDestroysWhatItMoves(Spec&) {
  struct Element {
    const std::shared_ptr<int> owned;
  };
  const auto shared = std::make_shared<int>();
  BlockingQueue<Element> queue(5);
  while (queue.try_put({shared}) == QueueStatus::kOk) continue;
  Check(queue.size() == 5, "within-bounds: the queue did not fill");
  queue.take();
  Check(shared.use_count() == 1 + queue.size(), "race-free: an element was never destroyed");
}

// No other thread could end these waits, so only their timeouts can.
inline void QueueWaitsTimeOut(Spec&) {
  BlockingQueue<int> queue(1);
  Check(queue.take_for(oracles::kPatience).status == QueueStatus::kTimedOut,
        "fifo: a take from an empty queue did not time out");
  queue.put(1);
  Check(queue.put_for(2, oracles::kPatience) == QueueStatus::kTimedOut,
        "fifo: a put to a full queue did not time out");
}

inline void ReceiverMayDestroyQueue(Spec&) {
  auto queue = std::make_unique<BlockingQueue<int>>(1);
  std::thread sender([shared = queue.get()] { shared->put(1); });
  Check(queue->take().item == 1, "fifo: the element did not arrive");
  queue.reset();
  sender.join();
}

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_SCENARIOS_QUEUE_H_
