// Spec: one line of models/suites.bzl, which names a scenario and the sizes to sweep it over.
//
//   NoLostTask pool=eager core=0-1 max=2 policy=discard,block reach=Retry
//
// Reading a setting that has several values chooses one, so the search covers every combination.

#ifndef POOLPROOF_MODELS_SCENARIOS_SPEC_H_
#define POOLPROOF_MODELS_SCENARIOS_SPEC_H_

#include <initializer_list>
#include <string_view>
#include <vector>

namespace poolproof::models {

using Words = std::vector<std::string_view>;

Words Split(std::string_view text, char separator);

// Chooses among comma-separated `values`, or all for "any", and returns its index in `names`.
int ChooseName(std::string_view values, std::initializer_list<std::string_view> names);

class Spec {
 public:
  explicit Spec(std::string_view line);

  std::string_view name() const { return name_; }

  // Each removes the setting.
  std::string_view Text(std::string_view key, std::string_view otherwise = "");
  int Number(std::string_view key, int otherwise);  // "2" or "0-2".
  bool Flag(std::string_view key) { return Number(key, 0) != 0; }

  // Fails if a setting is left, since the report would claim a sweep that did not happen.
  void CheckAllRead() const;

 private:
  Words settings_;
  std::string_view name_;
};

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_SCENARIOS_SPEC_H_
