// expect: leak
// Two blocks that point only at each other are leaked.

#include <memory>
#include <thread>

struct Node {
  std::shared_ptr<Node> next;
};

int main() {
  std::thread worker([] {
    const auto node = std::make_shared<Node>();
    node->next = std::make_shared<Node>();
    node->next->next = node;
  });
  worker.join();
}
