// expect: use-after-free in read
// expect: use-after-free in virtual_call
// expect: use-after-free in lock
// expect: use-after-free in atomic_load
// expect: use-after-free in atomic_store
// expect: use-after-free in library_object
// expect: use-after-free in destroyed_twice
// expect: data-race in racing_write
// expect: use-after-free|data-race|misuse in mutex_member
// expect: use-after-free|data-race in array_of_workers
// expect: use-after-free|data-race|misuse in joined_by_base
// An object is used once its destructor has run, while its storage is still there.

#include <atomic>
#include <cassert>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

int sink;

struct Task {
  virtual ~Task() {}
  virtual int Run() { return id; }
  int id = 1;
  std::atomic<bool> done = false;
  std::mutex mutex;
};

template <typename Use>
void UseAfterReset(Use use) {
  const auto slot = std::make_unique<std::optional<Task>>(std::in_place);
  Task& task = **slot;
  slot->reset();
  use(task);
}

void Read() {
  UseAfterReset([](Task& task) { sink = task.id; });
}

void VirtualCall() {
  UseAfterReset([](Task& task) { task.Run(); });
}

void Lock() {
  UseAfterReset([](Task& task) { const std::lock_guard lock(task.mutex); });
}

void AtomicLoad() {
  UseAfterReset([](Task& task) { sink = task.done; });
}

void AtomicStore() {
  UseAfterReset([](Task& task) { task.done = true; });
}

void LibraryObject() {
  const auto slot = std::make_unique<std::optional<std::string>>("a");
  const std::string& name = **slot;
  slot->reset();
  assert(name.size() == 1);
}

void DestroyedTwice() {
  std::vector<int> numbers = {1};
  numbers.~vector();
}

void RacingWrite() {
  std::optional<Task> slot(std::in_place);
  const std::jthread worker([&task = *slot] { task.id = 2; });
  slot.reset();
}

void MutexMember() {
  struct Pool {
    std::jthread worker;
    std::mutex mutex;
  } pool;
  pool.worker = std::jthread([&] { const std::lock_guard lock(pool.mutex); });
}

void ArrayOfWorkers() {
  struct Pool {
    ~Pool() { ++sink; }
    std::jthread workers[2];
    std::atomic<int> count;
  } pool;
  pool.workers[0] = std::jthread([&] { ++pool.count; });
}

void JoinedByBase() {
  struct Base {
    std::jthread worker;
  };
  struct Pool : Base {
    std::mutex mutex;
  } pool;
  pool.worker = std::jthread([&] { const std::lock_guard lock(pool.mutex); });
}

int main(int, char** arguments) {
  const std::string_view scenario = arguments[1];
  if (scenario == "read") Read();
  if (scenario == "virtual_call") VirtualCall();
  if (scenario == "lock") Lock();
  if (scenario == "atomic_load") AtomicLoad();
  if (scenario == "atomic_store") AtomicStore();
  if (scenario == "library_object") LibraryObject();
  if (scenario == "destroyed_twice") DestroyedTwice();
  if (scenario == "racing_write") RacingWrite();
  if (scenario == "mutex_member") MutexMember();
  if (scenario == "array_of_workers") ArrayOfWorkers();
  if (scenario == "joined_by_base") JoinedByBase();
}
