#ifndef POOLPROOF_CHECKER_REPORT_VERBS_H_
#define POOLPROOF_CHECKER_REPORT_VERBS_H_

#include <string_view>

#include "checker/abi/operation.h"

namespace poolproof {

// How a report says that a thread does this, such as "lock".
std::string_view VerbOf(Operation operation);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_REPORT_VERBS_H_
