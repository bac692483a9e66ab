// Every variable and heap block of one execution, and what pointed to each.

#ifndef POOLPROOF_CHECKER_REPORT_OBJECTS_H_
#define POOLPROOF_CHECKER_REPORT_OBJECTS_H_

#include <compare>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "checker/report/debug_info.h"

namespace poolproof {

struct Object;

// An address that keeps its meaning when the memory is used again.
struct Place {
  auto operator<=>(const Place&) const = default;

  const Object* object = nullptr;  // Null if the address is in none.
  uint64_t offset = 0;
};

struct Object {
  struct Change {
    uint32_t thread;
    Position position;
  };
  struct Pointer {
    bool operator==(const Pointer&) const = default;

    Place holder;
    uint64_t offset;  // Where in this object it points.
  };

  Address address = 0;
  uint64_t size = 0;
  std::string_view name = {};
  const Type* type = nullptr;  // A block may hold several.
  uint32_t number = 0;         // Counts the blocks of one type, from 1.
  std::optional<Change> allocation = {};
  std::optional<Change> end = {};
  std::vector<Pointer> pointers = {};
  bool mentioned = false;  // Some Place refers to it.
};

class Objects {
 public:
  void Create(Object object);

  // The latest object at this address, even if it has ended. Null if there has been none.
  Object* Find(Address address);
  Place PlaceOf(Address address);

  void NotePointer(Address holder, Address target);
  bool PointedToSeveral(Place holder) const { return changeable_.contains(holder); }

 private:
  std::deque<Object> all_;
  std::map<Address, Object*> latest_;
  std::map<std::string_view, uint32_t> block_counts_;
  std::map<Place, const Object*> first_targets_;
  std::set<Place> changeable_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_REPORT_OBJECTS_H_
