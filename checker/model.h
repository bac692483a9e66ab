// What a scenario may ask of the checker. The code under test never needs this header.
//
//   int main() {
//     const int capacity = poolproof::Choose(3);  // Every one of 0, 1 and 2 is explored.
//     poolproof::MustReach("refused");
//     Pool pool(capacity);
//     if (!pool.Execute([] {})) poolproof::Reach("refused");
//     poolproof::AwaitOthersBlocked();
//     poolproof::Check(pool.queued() == 0, "no-lost-task: a task is still queued");
//   }
//
// None of these calls orders the plain memory accesses of two threads, so none can hide a race.

#ifndef POOLPROOF_CHECKER_MODEL_H_
#define POOLPROOF_CHECKER_MODEL_H_

namespace poolproof {

// Returns each of 0 to `count` - 1, in different executions. Requires `count` > 0.
int Choose(int count);

// Returns once every other thread has ended or is blocked. A timed wait counts as blocked.
void AwaitOthersBlocked();

// Adds to a count that threads share, and returns the result. Unlike a relaxed atomic, it keeps its
// place among the thread's other operations, so a scenario can tell from it what has happened.
long AddToTally(long& tally, long amount);

// Ends the execution with the verdict `assertion`. Start `message` with the property's name.
[[noreturn]] void Fail(const char* message);

inline void Check(bool holds, const char* message) {
  if (!holds) Fail(message);
}

// Says what the scenario covers, for the report.
void Describe(const char* sizes, const char* properties);

// Records that this execution reached `point`.
void Reach(const char* point);

// Makes the check fail unless some execution reaches `point`: by calling Reach(point), or by
// entering a function, outside the system headers, whose unqualified name is `point`.
void MustReach(const char* point);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MODEL_H_
