// expect: incomplete
// options: --time-limit 2
// Each thread starts another and waits for it, without end.

#include <thread>

void Spawn() { std::thread(Spawn).join(); }

int main() { Spawn(); }
