// Calls from the program to compiled library code, which tells the machine nothing.
//
// Such a call is taken to use every object that its arguments lead to, and to write the bytes that
// differ afterwards. What it allocates belongs to the program.

#ifndef POOLPROOF_CHECKER_MACHINE_LIBRARY_CALLS_H_
#define POOLPROOF_CHECKER_MACHINE_LIBRARY_CALLS_H_

#include <map>
#include <span>
#include <string>
#include <vector>

#include "checker/machine/memory.h"
#include "checker/machine/step.h"

namespace poolproof {

class LibraryCalls {
 public:
  LibraryCalls(Memory& memory, Step& step) : memory_(memory), step_(step) {}

  void Enter(std::span<const Address> arguments);
  void Leave();

  // The step is failing, and the calls will not return.
  void Abandon() {
    allocating_frame_ = nullptr;
    calls_.clear();
  }

  bool active() const { return !calls_.empty(); }

 private:
  friend class LibraryHeap;

  struct Call {
    const Frame* allocating_frame;
    std::map<Address, std::string> objects;  // Their bytes before the call.
  };

  Memory& memory_;
  Step& step_;
  std::vector<Call> calls_;
  // While this is the running frame, it is library code that calls operator new.
  const Frame* allocating_frame_ = nullptr;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_LIBRARY_CALLS_H_
