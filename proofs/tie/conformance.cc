// Checks the reference headers, as they are, against the proved systems.

#include "proofs/tie/scenarios.h"

int main(int argc, char** argv) { poolproof::proofs::RunScenarios(argc > 1 ? argv[1] : ""); }
