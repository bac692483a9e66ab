// Small random concurrent programs, on which two ways of searching must agree.

#ifndef POOLPROOF_TESTS_SOUNDNESS_PROGRAM_GENERATOR_H_
#define POOLPROOF_TESTS_SOUNDNESS_PROGRAM_GENERATOR_H_

#include <cstdint>
#include <string>

namespace poolproof {

// The text that must come once before any number of generated programs in a source file.
std::string ProgramPrelude();

// Source that defines `void program_<seed>::Run()`, the same on every platform. Run() joins its
// threads, then calls Reach() once with what each observed and the final values: "01|2|1020".
std::string GenerateProgram(uint64_t seed);

}  // namespace poolproof

#endif  // POOLPROOF_TESTS_SOUNDNESS_PROGRAM_GENERATOR_H_
