// expect: unsupported
// says: signal
// Signal handlers are outside the model.

#include <csignal>

int main() {
  std::signal(SIGUSR1, [](int) {});
}
