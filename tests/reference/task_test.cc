#include "reference/task.h"

#include <array>
#include <catch2/catch_template_test_macros.hpp>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

namespace poolproof {
namespace {

using Small = char;
using Large = std::array<char, 2 * Task::kInlineBytes>;
struct alignas(64) Aligned {};

TEMPLATE_TEST_CASE("a task owns its callable through moves", "", Small, Large, Aligned) {
  const auto runs = std::make_shared<int>(0);
  Task first = [runs, padding = TestType{}] {
    ++*runs;
    CHECK(reinterpret_cast<std::uintptr_t>(&padding) % alignof(TestType) == 0);
  };
  Task second = std::move(first);
  Task third = [runs] { *runs = -1; };
  third = std::move(second);
  CHECK(runs.use_count() == 2);
  third();
  CHECK(*runs == 1);
  third.reset();
  CHECK(runs.use_count() == 1);
}

TEST_CASE("a task takes a move-only, mutable callable") {
  int seen = 0;
  Task task = [&seen, owned = std::make_unique<int>(7)]() mutable {
    seen = *std::exchange(owned, {});
  };
  task();
  CHECK(seen == 7);
}

TEST_CASE("a null callable gives an empty task") {
  CHECK_FALSE(Task(static_cast<void (*)()>(nullptr)));
  CHECK_FALSE(Task(std::function<void()>()));
  CHECK_THROWS_AS(Task()(), std::bad_function_call);
}

}  // namespace
}  // namespace poolproof
