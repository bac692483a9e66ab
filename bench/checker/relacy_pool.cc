// programs/pool.cc ported to stock Relacy, and searched in full. It allocates nothing, which
// favours Relacy: each `delete` would double the executions.

#include <relacy/relacy.hpp>

#ifndef SUBMITTERS
#define SUBMITTERS 2
#define TASKS 1
#define MAX_WORKERS 2
#define CAPACITY 1
#endif

namespace {

constexpr int kTasks = SUBMITTERS * TASKS;

struct Workload : rl::test_suite<Workload, 1> {
  static constexpr size_t dynamic_thread_count = SUBMITTERS + MAX_WORKERS;

  struct Start {
    Workload* workload;
    int number;
    rl::rl_pthread_t thread;
  };

  template <void (Workload::*kBody)(int)>
  void Spawn(Start& start, int number) {
    start = {this, number, nullptr};
    start.thread = rl::ctx().create_thread(
        [](void* data) -> void* {
          const Start& self = *static_cast<Start*>(data);
          (self.workload->*kBody)(self.number);
          return nullptr;
        },
        &start);
  }

  static void Join(const Start& start) { start.thread->wait(false, false, $); }

  bool Execute(int task) {
    mutex.lock($);
    const bool taken = !stopped($) && Place(task);
    mutex.unlock($);
    return taken;
  }

  bool Place(int task) {
    const bool has_room = queued($) < CAPACITY;
    if (!(idle($) > queued($) && has_room) && workers($) < MAX_WORKERS) {
      Spawn<&Workload::Work>(worker_starts[started($)], task);
      started($) += 1;
      workers($) += 1;
      return true;
    }
    if (!has_room) return false;
    queue[(head($) + queued($)) % CAPACITY]($) = task;
    queued($) += 1;
    work.notify_one($);
    return true;
  }

  void Work(int task) {
    for (;;) {
      runs[task]($) += 1;
      mutex.lock($);
      idle($) += 1;
      while (queued($) == 0 && !stopped($)) work.wait(mutex, $);
      idle($) -= 1;
      if (queued($) == 0) break;
      task = queue[head($) % CAPACITY]($);
      head($) += 1;
      queued($) -= 1;
      mutex.unlock($);
    }
    workers($) -= 1;
    done.notify_all($);
    mutex.unlock($);
  }

  void Submit(int submitter) {
    for (int task = submitter * TASKS; task < (submitter + 1) * TASKS; ++task) {
      accepted[task]($) = Execute(task);
    }
  }

  void Shutdown() {
    mutex.lock($);
    stopped($) = true;
    work.notify_all($);
    while (workers($) > 0) done.wait(mutex, $);
    mutex.unlock($);
  }

  void thread(unsigned /*index*/) {
    for (rl::var<int>& count : runs) count($) = 0;
    Start submitters[SUBMITTERS];
    for (int each = 0; each < SUBMITTERS; ++each) Spawn<&Workload::Submit>(submitters[each], each);
    Shutdown();
    for (const Start& submitter : submitters) Join(submitter);
    for (int each = 0; each < started($); ++each) Join(worker_starts[each]);
    for (int task = 0; task < kTasks; ++task) RL_ASSERT(runs[task]($) == accepted[task]($));
  }

  rl::mutex mutex;
  rl::condition_variable work;
  rl::condition_variable done;
  rl::var<int> queue[CAPACITY];
  rl::var<int> head = 0;
  rl::var<int> queued = 0;
  rl::var<int> workers = 0;
  rl::var<int> started = 0;
  rl::var<int> idle = 0;
  rl::var<bool> stopped = false;
  rl::var<int> runs[kTasks];
  rl::var<int> accepted[kTasks];
  Start worker_starts[MAX_WORKERS] = {};
};

}  // namespace

int main() {
  rl::test_params parameters;
  parameters.search_type = rl::sched_full;
  return rl::simulate<Workload>(parameters) ? 0 : 1;
}
