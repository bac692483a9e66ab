// What most sources of this folder include. It is compiled once, for all of them.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "checker/report/phrases.h"
#include "checker/report/report.h"
