// expect: verified
// The worker owns a copy.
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
    worker = std::thread([name] { Log("%s started\n", name.c_str()); });
  }
  worker.join();
}
