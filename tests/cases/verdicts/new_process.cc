// expect: unsupported
// says: fork
// Other processes are outside the model.

#include <unistd.h>

int main() { return fork() < 0; }
