// expect: incomplete
// options: --time-limit 2
// A list grows without end.

struct Node {
  Node* next;
  char payload[4096];
};

Node* volatile head = nullptr;

int main() {
  for (;;) head = new Node{head, {}};
}
