// Says what the source would call a place in memory, such as `pool->workers_[1].idle`.
//
// A heap block is named after a pointer that leads to it and never led to another. Failing that, it
// has its type and a number: `Node#2`.

#ifndef POOLPROOF_CHECKER_REPORT_NAMES_H_
#define POOLPROOF_CHECKER_REPORT_NAMES_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checker/report/objects.h"

namespace poolproof {

struct Named {
  bool is_scalar() const;
  // `text` and then a member's name, with whichever of `.` and `->` is right.
  std::string Member(std::string_view member) const;

  std::string text;
  const Type* type = nullptr;
  uint64_t offset = 0;    // Of the place, within what is named.
  bool declared = false;  // The text starts from one of the user's variables.
};

class Names {
 public:
  explicit Names(const Objects& objects) : objects_(objects) {}

  // The smallest thing that holds all `size` bytes. Library objects can share their state, as a
  // promise and its future do, and then one of class `preferred` is chosen.
  Named Of(Place place, uint64_t size = 1, std::string_view preferred = {});

  // The whole of a variable or block.
  std::string Of(const Object& object);

  // `target` is where the value points, if it is an address.
  std::string Value(const Named& holder, uint64_t bits, uint64_t size, Place target);

 private:
  // One way to reach a block.
  struct Route {
    enum class Kind { kOne, kElements, kInside };

    Kind kind;
    Named start;
  };

  const std::vector<Route>& RoutesTo(const Object& block);
  std::optional<Route> RouteThrough(const Object::Pointer& pointer, const Object& block);

  const Objects& objects_;
  std::map<const Object*, std::vector<Route>> routes_;
  int depth_ = 0;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_REPORT_NAMES_H_
