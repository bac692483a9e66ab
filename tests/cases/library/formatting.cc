// flags: -std=c++23
// expect: verified in values
// expect: verified in print_together
// expect: verified in errors_together
// expect: verified in bad_format
// expect: data-race in racy_argument
// expect: data-race in shared_buffer
// expect: use-after-free in dangling_view
// std::format and std::print, whose accesses are checked like any others.
#include <cassert>
#include <chrono>
#include <format>
#include <iostream>
#include <print>
#include <string>
#include <thread>
#include <vector>

using namespace std::chrono_literals;

void Twice(auto work) {
  const std::jthread other(work);
  work();
}

void Values() {
  assert(std::format("{:>4}|{:#x}|{:.2f}|{}", "ab", 255, 1.5, true) == "  ab|0xff|1.50|true");
  assert(std::format("{} {:L}", std::vector{1, 2}, 1234) == "[1, 2] 1234");
  assert(std::format("{} {:%T}", 5ms, 61s) == "5ms 00:01:01");
  assert(std::format("{:Lf}", 0.5) == "0.500000");
  assert(std::format(L"{}", 7) == L"7");
  assert(std::to_string(0.25) == "0.250000");
}

void BadFormat() {
  try {
    const int one = 1;
    assert(std::vformat("{:q}", std::make_format_args(one)).empty());
  } catch (const std::format_error& error) {
    assert(std::string_view(error.what()).starts_with("format error"));
  }
}

int main(int /*argc*/, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "values") Values();
  if (scenario == "bad_format") BadFormat();
  if (scenario == "print_together") {
    Twice([] {
      std::println("worker {}", std::this_thread::get_id());
      std::print(stderr, "{}\n", 1.5);
      std::println(std::cout, "{}", "done");
    });
  }
  if (scenario == "errors_together") Twice([] { std::cerr << "failed " << 1 << '\n'; });
  if (scenario == "racy_argument") {
    std::string name = "worker";
    const std::jthread other([&] { name[2] = 'R'; });
    std::println("{}", name);
  }
  if (scenario == "shared_buffer") {
    char text[8];
    Twice([&] { std::format_to(text, "{}", 12); });
  }
  if (scenario == "dangling_view") {
    auto* const name = new std::string(40, 'a');
    const std::string_view view = *name;
    delete name;
    std::println("{}", view);
  }
}
