#include "models/oracles/pool_oracles.h"
#include "my_adapter.h"
#include "stress/stress.h"

int main() {
  poolproof::stress::Repeat(200,
                            [] { poolproof::oracles::NoLostTask<MyAdapter>({.submitters = 2}); });
}
