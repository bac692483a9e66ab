// mutate retry|everything HEADER_OUT LIST_OUT HEADER...
//
// Writes one header that holds a mutated copy of each HEADER, under its own include guard and with
// its own line numbers. A program that includes it first gets the copies in place of the originals.

#include <fmt/format.h>

#include <fstream>
#include <set>
#include <stdexcept>

#include "models/mutation/operators.h"

namespace poolproof::models {
namespace {

struct Mutator {
  // A header follows those that it includes, or the originals of those would be read.
  void Add(const std::string& path) {
    if (!seen.insert(path).second) return;
    for (const std::string& line : ReadLines(path)) {
      if (line.starts_with("#include \"")) Add(line.substr(10, line.rfind('"') - 10));
    }
    Editor editor(path, mutants);
    if (targets.contains(path)) mutate(editor);
    header += fmt::format("#line 1 \"{}\"\n{}", path, editor.Result());
  }

  void (*mutate)(Editor&);
  std::set<std::string> targets;
  std::set<std::string> seen = {};
  std::vector<Mutant> mutants = {};
  std::string header = "#include \"models/mutation/switches.h\"\n";
};

}  // namespace
}  // namespace poolproof::models

int main(int argc, char** argv) try {
  using namespace poolproof::models;
  if (argc < 5) throw std::invalid_argument("expected: KINDS HEADER_OUT LIST_OUT HEADER...");
  Mutator mutator{argv[1] == std::string("retry") ? MutateRetry : MutateEverything,
                  {argv + 4, argv + argc}};
  for (const std::string& path : mutator.targets) mutator.Add(path);
  std::ofstream(argv[2]) << mutator.header;
  std::ofstream list(argv[3]);
  for (const Mutant& mutant : mutator.mutants) list << AsListLine(mutant);
} catch (const std::exception& error) {
  fmt::print(stderr, "mutate: {}\n", error.what());
  return 2;
}
