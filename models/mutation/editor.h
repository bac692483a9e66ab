// Editor: adds mutants to one header. It only inserts text, and never a line break, so mutants can
// nest and each line keeps its number.

#ifndef POOLPROOF_MODELS_MUTATION_EDITOR_H_
#define POOLPROOF_MODELS_MUTATION_EDITOR_H_

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "models/harness/source.h"
#include "models/mutation/mutant.h"

namespace poolproof::models {

struct Span {
  std::size_t begin;
  std::size_t end;
};

// A match, and then each of its groups.
using Match = std::vector<Span>;

class Editor {
 public:
  Editor(const std::string& path, std::vector<Mutant>& mutants);

  // The matches of a regular expression, comments aside, that end in a function's body.
  std::vector<Match> Find(const std::string& pattern) const;
  std::vector<Match> FindAnywhere(const std::string& pattern) const;

  // What stands between the bracket at `open` and its partner.
  Span Inside(std::size_t open) const { return {open + 1, source_.Closing(open)}; }

  // On one line.
  std::string Text(Span span) const;

  // Registers a mutant of the code at `span`, and returns its number.
  int AddMutant(const std::string& kind, Span span);

  // Of two wrappings of the same span, the first is the outer.
  void Wrap(Span span, const std::string& before, const std::string& after);

  std::string Result() const;

 private:
  struct Insertion {
    std::string closing;
    std::string opening;
  };

  const Source::Block* OutermostBlockAt(std::size_t offset) const;
  std::string FunctionAt(std::size_t offset) const;

  const std::string path_;
  const Source source_;
  const std::vector<Source::Block> blocks_;
  std::vector<Mutant>& mutants_;
  std::map<std::size_t, Insertion> insertions_;
};

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_MUTATION_EDITOR_H_
