// The symbols that the machine and the instrumented program share.

#ifndef POOLPROOF_CHECKER_MACHINE_PROGRAM_H_
#define POOLPROOF_CHECKER_MACHINE_PROGRAM_H_

#include <cstdint>

#include "checker/abi/layout.h"

extern "C" {

// Defined by the program.
extern const poolproof::Program poolproof_program;
void poolproof_start(void* unused_function, void* argument);

// The running thread's registers, which instrumented code reads and writes directly.
extern const poolproof::Frame* poolproof_frame;
extern poolproof::Address poolproof_stack_top;
extern poolproof::Address poolproof_thread_locals;
extern void* poolproof_exception;  // Not null while unwinding.
extern int64_t poolproof_fuel;     // Loop iterations left before the machine is called.
}

#endif  // POOLPROOF_CHECKER_MACHINE_PROGRAM_H_
