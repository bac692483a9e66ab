// expect: verified
// Workers name themselves and print the time of day.

#include <sys/prctl.h>

#include <chrono>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <syncstream>
#include <thread>

void Work() {
  prctl(PR_SET_NAME, "worker");
  const std::time_t now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
  std::tm parts = {};
  localtime_r(&now, &parts);
  std::osyncstream(std::cout) << std::put_time(&parts, "%T ") << std::this_thread::get_id() << '\n';
}

int main() {
  const std::jthread first(Work);
  const std::jthread second(Work);
}
