// expect: livelock
// A jthread's destructor requests a stop and joins. The worker polls an unrelated token.

#include <stop_token>
#include <thread>

int main() {
  const std::stop_source unrelated;
  const std::jthread worker([token = unrelated.get_token()] {
    while (!token.stop_requested()) std::this_thread::yield();
  });
}
