// expect: verified
// A jthread's destructor requests a stop and joins. The worker polls its own token.

#include <stop_token>
#include <thread>

int main() {
  const std::jthread worker([](const std::stop_token& token) {
    while (!token.stop_requested()) std::this_thread::yield();
  });
}
