#include "models/oracles/pool_oracles.h"
#include "models/oracles/reference_adapters.h"

int main() { poolproof::oracles::NoLostTask<poolproof::oracles::EagerAdapter>({}); }
