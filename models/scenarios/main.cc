#include "models/scenarios/catalog.h"

int main(int argc, char** argv) { poolproof::models::RunScenario(argc > 1 ? argv[1] : ""); }
