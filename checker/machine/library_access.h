// How the machine uses the program's memory on behalf of compiled code.

#ifndef POOLPROOF_CHECKER_MACHINE_LIBRARY_ACCESS_H_
#define POOLPROOF_CHECKER_MACHINE_LIBRARY_ACCESS_H_

#include <cstddef>

#include "checker/abi/library.h"

namespace poolproof::kernel {

size_t TouchWideString(const wchar_t* text, size_t limit);

// Checks the write, and makes it.
void Store(void* to, const void* from, size_t size);

}  // namespace poolproof::kernel

#endif  // POOLPROOF_CHECKER_MACHINE_LIBRARY_ACCESS_H_
