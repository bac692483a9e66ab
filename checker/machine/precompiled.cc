// What most sources of this folder include. It is compiled once, for all of them.

#include <fmt/format.h>

#include "checker/machine/vm.h"
