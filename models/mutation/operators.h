// The kinds of mutant. Each finds its sites by their text, and guards its change with a switch.

#ifndef POOLPROOF_MODELS_MUTATION_OPERATORS_H_
#define POOLPROOF_MODELS_MUTATION_OPERATORS_H_

#include "models/mutation/editor.h"

namespace poolproof::models {

// The two ways in which published eager pools get the retry wrong.
void MutateRetry(Editor& editor);

// Those two, and every other kind.
void MutateEverything(Editor& editor);

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_MUTATION_OPERATORS_H_
