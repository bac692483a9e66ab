// expect: use-after-free|data-race
// The worker logs a string that main has freed.
#include <cstdarg>
#include <cstdio>
#include <string>
#include <thread>
void Log(const char* format, ...) {
  va_list args;
  va_start(args, format);
  std::vfprintf(stderr, format, args);
  va_end(args);
}
int main() {
  std::thread worker;
  {
    std::string name = "a worker with a rather long name";
    worker = std::thread([text = name.c_str()] { Log("%s started\n", text); });
  }
  worker.join();
}
