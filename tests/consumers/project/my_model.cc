#include "models/oracles/by_name.h"
#include "my_adapter.h"

int main(int argc, char** argv) {
  poolproof::oracles::RunByName<MyAdapter>(argc > 1 ? argv[1] : "", {});
}
