#ifndef POOLPROOF_CHECKER_INSTRUMENT_INSTRUMENT_H_
#define POOLPROOF_CHECKER_INSTRUMENT_INSTRUMENT_H_

#include <string>
#include <vector>

namespace poolproof::instrument {

struct Job {
  std::vector<std::string> program;  // Unoptimised bitcode files.
  std::string intercept;             // The bitcode of checker/intercept.
  std::string object;                // To write.
  bool for_debugger = false;
  bool optimise = true;
  std::vector<std::string> library_folders;  // Where the standard library's headers are.
};

// Compiles a whole program for the machine. Throws std::runtime_error with the cause.
void Instrument(const Job& job);

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_INSTRUMENT_H_
