// expect: unsupported
// says: socket
// says: network.cc:
// Sockets are outside the model.

#include <sys/socket.h>

int main() { return socket(AF_UNIX, SOCK_STREAM, 0) < 0; }
