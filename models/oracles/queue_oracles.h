// The oracle for fifo and no-lost-wakeup on a bounded queue of ints. An adapter has a constructor
// that takes the capacity, and `Reply Apply(QueueOp op, int value)`, where `value` is what to put.
// It must support kSize and kClose, and whatever the scripts use.
//
//   oracles::Linearizable<MyQueue>(1, {{kPut, kPut}, {kTake}, {kTryTake, kClose}});

#ifndef POOLPROOF_MODELS_ORACLES_QUEUE_ORACLES_H_
#define POOLPROOF_MODELS_ORACLES_QUEUE_ORACLES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "checker/model.h"
#include "models/oracles/instruments.h"

namespace poolproof::oracles {

enum class QueueOp { kPut, kTryPut, kPutFor, kTake, kTryTake, kTakeFor, kSize, kDrain, kClose };
inline constexpr int kQueueOps = static_cast<int>(QueueOp::kClose) + 1;

struct Reply {
  enum Status { kOk, kFull, kEmpty, kTimedOut, kClosed };

  Status status = kOk;
  std::vector<int> values = {};  // The elements taken, or the size.

  bool operator==(const Reply&) const = default;
};

// The specification.
struct SequentialQueue {
  // Returns nothing if the operation would block.
  std::optional<Reply> Apply(QueueOp op, int value) {
    switch (op) {
      case QueueOp::kPut:
        return Put(value, std::nullopt);
      case QueueOp::kTryPut:
        return Put(value, Reply{Reply::kFull});
      case QueueOp::kPutFor:
        return Put(value, Reply{Reply::kTimedOut});
      case QueueOp::kTake:
        return Take(std::nullopt);
      case QueueOp::kTryTake:
        return Take(Reply{Reply::kEmpty});
      case QueueOp::kTakeFor:
        return Take(Reply{Reply::kTimedOut});
      case QueueOp::kSize:
        return Reply{.values = {static_cast<int>(items.size())}};
      case QueueOp::kDrain:
        return Reply{.values = std::exchange(items, {})};
      case QueueOp::kClose:
        closed = true;
    }
    return Reply{};
  }

  std::optional<Reply> Put(int value, std::optional<Reply> if_full) {
    if (closed) return Reply{Reply::kClosed};
    if (items.size() == capacity) return if_full;
    items.push_back(value);
    return Reply{};
  }

  std::optional<Reply> Take(const std::optional<Reply>& if_empty) {
    if (items.empty()) return closed ? Reply{Reply::kClosed} : if_empty;
    const int oldest = items.front();
    items.erase(items.begin());
    return Reply{.values = {oldest}};
  }

  std::size_t capacity;
  std::vector<int> items = {};
  bool closed = false;
};

// The calls made on a queue, and which had returned before each began. Call `id` puts `id`.
class History {
 public:
  using Set = std::uint64_t;

  int Plan(QueueOp op) {
    Check(calls_.size() < 63, "fifo: the scripts are too long for this oracle");
    calls_.push_back({op});
    return static_cast<int>(calls_.size()) - 1;
  }

  // Makes calls `first` to `end` - 1, in order.
  template <typename Q>
  void Perform(Q& queue, int first, int end) {
    Set returned = Returned();
    for (int id = first; id < end; ++id) {
      calls_[id].after = returned;
      calls_[id].reply = queue.Apply(calls_[id].op, id);
      returned = Mark(Only(id));
    }
  }

  Set Returned() { return Mark(0); }

  // The first of calls `first` to `end` - 1 that is not in `returned`.
  std::optional<QueueOp> Pending(Set returned, int first, int end) const {
    for (int id = first; id < end; ++id) {
      if ((returned & Only(id)) == 0) return calls_[id].op;
    }
    return std::nullopt;
  }

  // Whether some order of the calls outside `placed` respects real time and gives their replies.
  bool CanLinearize(const SequentialQueue& queue, Set placed = 0) {
    const int count = static_cast<int>(calls_.size());
    if (placed == Only(count) - 1) return true;
    if (!tried_.emplace(placed, queue.items).second) return false;
    for (int id = 0; id < count; ++id) {
      const Call& call = calls_[id];
      if ((placed & Only(id)) != 0 || (call.after & ~placed) != 0) continue;
      SequentialQueue next = queue;
      if (next.Apply(call.op, id) == call.reply && CanLinearize(next, placed | Only(id))) {
        return true;
      }
    }
    return false;
  }

 private:
  struct Call {
    QueueOp op;
    Set after = 0;
    Reply reply = {};
  };

  static Set Only(int id) { return Set{1} << id; }

  // A set, unlike a timestamp, is the same for schedules that differ in nothing else.
  Set Mark(Set calls) { return AddToTally(returned_, static_cast<long>(calls)); }

  std::vector<Call> calls_;
  long returned_ = 0;  // A Set, to which each call is added once.
  std::set<std::pair<Set, std::vector<int>>> tried_;
};

using Scripts = std::vector<std::vector<QueueOp>>;

inline Scripts ChooseScripts(int threads, int calls_each) {
  Scripts scripts(threads, std::vector<QueueOp>(calls_each));
  for (auto& script : scripts) {
    for (QueueOp& op : script) op = static_cast<QueueOp>(Choose(kQueueOps));
  }
  return scripts;
}

// Runs each script on a thread. Once they have ended or blocked, closes the queue and reads its
// size.
template <typename Q>
void Linearizable(int capacity, const Scripts& scripts) {
  History history;
  std::vector<int> starts = {0};
  for (const auto& script : scripts) {
    for (const QueueOp op : script) history.Plan(op);
    starts.push_back(starts.back() + static_cast<int>(script.size()));
  }
  const int close = history.Plan(QueueOp::kClose);
  const int last = history.Plan(QueueOp::kSize);

  Q queue(capacity);
  Threads threads;
  threads.Spawn(static_cast<int>(scripts.size()),
                [&](int thread) { history.Perform(queue, starts[thread], starts[thread + 1]); });

  AwaitOthersBlocked();
  const History::Set returned = history.Returned();
  const int size = queue.Apply(QueueOp::kSize, 0).values.at(0);
  AwaitOthersBlocked();
  // A timeout may have set a thread going again, and then `size` says nothing of the blocked ones.
  const bool settled = history.Returned() == returned;
  for (std::size_t thread = 0; settled && thread < scripts.size(); ++thread) {
    const auto op = history.Pending(returned, starts[thread], starts[thread + 1]);
    if (op) Reach("call blocked");
    Check((op != QueueOp::kPut && op != QueueOp::kPutFor) || size == capacity,
          "no-lost-wakeup: a put stays blocked on a queue with room");
    Check((op != QueueOp::kTake && op != QueueOp::kTakeFor) || size == 0,
          "no-lost-wakeup: a take stays blocked on a queue with an element");
  }

  history.Perform(queue, close, last + 1);
  threads.Join();
  Check(history.CanLinearize({static_cast<std::size_t>(capacity)}),
        "fifo: no sequential bounded FIFO gives these replies in this order");
}

}  // namespace poolproof::oracles

#endif  // POOLPROOF_MODELS_ORACLES_QUEUE_ORACLES_H_
