// expect: verified in reuse
// expect: verified in raw_storage
// expect: verified in empty_parts
// expect: verified in tail_padding
// expect: verified in virtual_bases
// expect: verified in union_keeps_member
// expect: verified in worker_last
// expect: verified in joined_in_body
// expect: verified in trivial_statics
// A destructor ends only its own object, whose storage may then hold another.

#include <atomic>
#include <cassert>
#include <cstring>
#include <memory>
#include <mutex>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <variant>
#include <vector>

int sink;

struct Job {
  Job() { urgent = 1; }
  std::string name = "job";
  std::optional<int> result;
  int unset;
  unsigned urgent : 1;
};

struct Empty {
  ~Empty() { ++sink; }
};

struct Checked {
  ~Checked() { assert(number == 1 && tag == 'a'); }
  long number = 1;
  char tag = 'a';
};

void Reuse() {
  std::vector<Job> jobs(2);
  jobs.pop_back();
  jobs.emplace_back();
  jobs.resize(5);
  assert(jobs[1].urgent && !jobs[1].result);

  const auto slot = std::make_unique<std::variant<Job, std::optional<int>>>();
  slot->emplace<1>();
  const auto copy = std::make_unique<std::optional<int>>(std::get<1>(*slot));
  assert(!*copy);
}

void RawStorage() {
  alignas(Job) static char storage[2][sizeof(Job)];
  (new (storage[0]) Job)->~Job();
  std::memcpy(storage[1], storage[0], sizeof(Job));
  assert(*new (storage[0]) int(1) == 1);
}

void EmptyParts() {
  struct Whole : Checked, Empty {
    [[no_unique_address]] struct Other : Empty {
    } other;
  };
  struct Holder {
    Checked checked;
    Checked next;
    [[no_unique_address]] Empty empty;
  };
  std::make_unique<Whole>().reset();
  std::make_unique<Holder>().reset();
}

void TailPadding() {
  struct Derived : Checked {
    char inside_padding = 'b';
  };
  const auto derived = std::make_unique<Derived>();
  assert(derived->inside_padding == 'b');
}

void VirtualBases() {
  struct Left : virtual Checked {
    virtual ~Left() { assert(number == 1); }
  };
  struct Right : virtual Checked {
    virtual ~Right() { assert(number == 1 && right == 2); }
    int right = 2;
  };
  struct Both : Left, Right {
    std::string name;
  };
  const std::unique_ptr<Right> both = std::make_unique<Both>();
}

void UnionKeepsMember() {
  struct Immortal {
    Immortal() : value() {}
    ~Immortal() {}
    union {
      Checked value;
    };
  };
  static const Checked* kept;
  static const struct Reader {
    ~Reader() { assert(kept->number == 1); }
  } reader;
  static const Immortal immortal;
  kept = &immortal.value;
}

void WorkerLast() {
  struct Pool {
    std::mutex mutex;
    std::atomic<int> count;
    std::jthread workers[2];
    int limit = 1;
  } pool;
  pool.workers[0] = std::jthread([&] {
    const std::lock_guard lock(pool.mutex);
    pool.count += pool.limit;
  });
}

void JoinedInBody() {
  struct Pool {
    ~Pool() { worker.reset(); }
    std::optional<std::jthread> worker;
    std::mutex mutex;
  } pool;
  pool.worker.emplace([&] { const std::lock_guard lock(pool.mutex); });
}

void TrivialStatics() {
  static std::mutex mutex;
  static std::atomic<int> count;
  std::thread([] {
    const std::lock_guard lock(mutex);
    ++count;
  }).detach();
}

int main(int, char** arguments) {
  const std::string_view scenario = arguments[1];
  if (scenario == "reuse") Reuse();
  if (scenario == "raw_storage") RawStorage();
  if (scenario == "empty_parts") EmptyParts();
  if (scenario == "tail_padding") TailPadding();
  if (scenario == "virtual_bases") VirtualBases();
  if (scenario == "union_keeps_member") UnionKeepsMember();
  if (scenario == "worker_last") WorkerLast();
  if (scenario == "joined_in_body") JoinedInBody();
  if (scenario == "trivial_statics") TrivialStatics();
}
