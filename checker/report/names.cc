#include "checker/report/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

namespace poolproof {
namespace {

using Kind = Type::Kind;

constexpr int kMaxPointersFollowed = 5;

bool Is(const Type* type, Kind kind) { return type != nullptr && type->kind == kind; }

bool IsWrapper(const Type* type) {
  return Is(type, Kind::kRecord) && type->members.size() == 1 && type->members[0].name.empty();
}

std::string Bracketed(const std::string& text) {
  return text.starts_with('*') ? "(" + text + ")" : text;
}

void SelectElement(Named& named, const Type& element) {
  named.text = fmt::format("{}[{}]", Bracketed(named.text), named.offset / element.size);
  named.offset %= element.size;
  named.type = &element;
}

bool Holds(const Type* type, uint64_t offset, uint64_t size) {
  return type != nullptr && offset < type->size && size <= type->size - offset;
}

// Takes one step towards the `size` bytes, and returns whether there was one to take.
bool Descend(Named& named, uint64_t size) {
  if (Is(named.type, Kind::kArray)) {
    const Type* const element = named.type->element;
    if (element == nullptr || element->size == 0) return false;
    if (!Holds(element, named.offset % element->size, size)) return false;
    SelectElement(named, *element);
    return true;
  }
  if (!Is(named.type, Kind::kRecord)) return false;
  // Backwards, since an empty base shares its offset with the member after it.
  for (auto member = named.type->members.rbegin(); member != named.type->members.rend(); ++member) {
    if (!Holds(member->type, named.offset - member->offset, size)) continue;
    if (!member->name.empty()) named.text = named.Member(member->name);
    named.offset -= member->offset;
    named.type = member->type;
    return true;
  }
  return false;
}

// What the program asked to allocate, without the library's bookkeeping around it.
const Type* PayloadOf(const Type* type) {
  return IsWrapper(type) && type->name.starts_with('_') ? type->members[0].type : type;
}

std::string NumberedName(const Object& block) {
  const Type* const type = PayloadOf(block.type);
  const bool has_name = type != nullptr && !type->name.empty() && !type->name.starts_with('_');
  return fmt::format("{}#{}", has_name ? type->name : "block", block.number);
}

bool HoldsSeveral(const Object& block, const Type* type) {
  return type != nullptr && type->size != 0 && block.size >= 2 * type->size;
}

// Whether a library object allocated it for its own use.
bool IsLibraryStorage(const Object& block) {
  const Location* const call = block.allocation ? block.allocation->position.call : nullptr;
  if (call == nullptr || call->owner.empty())
    return call != nullptr && call->source.function == "async";
  const Type* const type = PayloadOf(block.type);
  return !Is(type, Kind::kRecord) || type->name.empty() || type->name == "pair";
}

}  // namespace

bool Named::is_scalar() const {
  if (type == nullptr) return false;
  if (type->kind == Kind::kPointer) return type->name.empty();
  return type->kind >= Kind::kSigned && type->kind <= Kind::kEnum;
}

std::string Named::Member(std::string_view member) const {
  return text.starts_with('*') ? fmt::format("{}->{}", Bracketed(text.substr(1)), member)
                               : fmt::format("{}.{}", text, member);
}

Named Names::Of(Place place, uint64_t size, std::string_view preferred) {
  if (place.object == nullptr) return {"memory outside any object"};
  const Object& object = *place.object;
  Named named = {std::string(object.name), object.type, 0, true};
  if (object.allocation) {
    const std::vector<Route>& routes = RoutesTo(object);
    const auto match = std::ranges::find_if(routes, [&](const Route& route) {
      return route.kind == Route::Kind::kInside && !route.start.type->name.empty() &&
             preferred.ends_with(route.start.type->name);
    });
    const Route& route = match != routes.end() ? *match : routes.front();
    named = route.start;
    if (route.kind == Route::Kind::kInside) return named;
    named.offset = place.offset;
    if (route.kind == Route::Kind::kElements) SelectElement(named, *named.type);
  } else if (object.name.empty()) {
    return {"an unnamed variable", nullptr, place.offset};
  } else {
    named.offset = place.offset;
  }
  while (Descend(named, size)) {
  }
  return named;
}

std::string Names::Of(const Object& object) {
  if (!object.allocation) return Of({&object, 0}, UINT64_MAX).text;
  const Route& route = RoutesTo(object).front();
  const bool is_whole = route.kind == Route::Kind::kOne || !route.start.declared;
  return is_whole ? route.start.text : "the storage of " + route.start.text;
}

std::string Names::Value(const Named& holder, uint64_t bits, uint64_t size, Place target) {
  const int unused_bits = 64 - 8 * static_cast<int>(std::clamp<uint64_t>(size, 1, 8));
  const uint64_t as_unsigned = bits << unused_bits >> unused_bits;
  const int64_t as_signed = static_cast<int64_t>(bits << unused_bits) >> unused_bits;
  if (target.object != nullptr) {
    const Type* const pointee = Is(holder.type, Kind::kPointer) ? holder.type->element : nullptr;
    const bool is_whole =
        target.offset == 0 && (pointee == nullptr || pointee == target.object->type);
    // The block may be named after this very pointer.
    if (target.object->allocation && is_whole) return "&" + NumberedName(*target.object);
    const std::string text = Of(target, pointee != nullptr ? pointee->size : 1).text;
    return text.starts_with('*') ? text.substr(1) : "&" + text;
  }
  switch (holder.is_scalar() ? holder.type->kind : Kind::kOpaque) {
    case Kind::kBool:
      return as_unsigned != 0 ? "true" : "false";
    case Kind::kUnsigned:
      return fmt::to_string(as_unsigned);
    case Kind::kFloat:
      return size == sizeof(float)
                 ? fmt::to_string(std::bit_cast<float>(static_cast<uint32_t>(bits)))
                 : fmt::to_string(std::bit_cast<double>(bits));
    case Kind::kPointer:
      return bits == 0 ? "null" : "an address";
    case Kind::kEnum:
      for (const Type::Member& enumerator : holder.type->members) {
        if (enumerator.offset << unused_bits == bits << unused_bits) return enumerator.name;
      }
      [[fallthrough]];
    default:
      return fmt::to_string(as_signed);
  }
}

const std::vector<Names::Route>& Names::RoutesTo(const Object& block) {
  const auto [entry, is_new] = routes_.try_emplace(&block);
  if (!is_new) return entry->second;
  // This comes first, since the pointers may run in a circle.
  const Route numbered = {
      HoldsSeveral(block, block.type) ? Route::Kind::kElements : Route::Kind::kOne,
      {NumberedName(block), block.type}};
  entry->second = {numbered};
  if (depth_ == kMaxPointersFollowed) return entry->second;

  std::multimap<std::tuple<bool, bool, int64_t>, Route> best_first;
  ++depth_;
  for (const Object::Pointer& pointer : block.pointers) {
    const std::optional<Route> route = RouteThrough(pointer, block);
    if (!route) continue;
    const int64_t length = std::ranges::count_if(
        route->start.text, [](char each) { return each == '.' || each == '>' || each == '['; });
    best_first.emplace(
        std::tuple(!route->start.declared, route->kind == Route::Kind::kInside, length), *route);
  }
  --depth_;
  std::vector<Route> routes;
  for (const auto& [rank, route] : best_first) routes.push_back(route);
  routes.push_back(numbered);
  return entry->second = std::move(routes);
}

std::optional<Names::Route> Names::RouteThrough(const Object::Pointer& pointer,
                                                const Object& block) {
  Named holder = Of(pointer.holder, sizeof(Address));
  if (holder.type == nullptr || holder.type->name.starts_with('_')) return std::nullopt;
  const Type* const element = holder.type->element;
  if (holder.type->kind == Kind::kOpaque) {
    holder.offset = 0;
    return IsLibraryStorage(block) ? std::optional(Route{Route::Kind::kInside, holder})
                                   : std::nullopt;
  }
  if (holder.type->kind == Kind::kVector) {
    if (element == nullptr || element->size == 0 || block.type != element) return std::nullopt;
    return Route{Route::Kind::kElements, {holder.text, element, 0, holder.declared}};
  }
  const bool has_header = PayloadOf(block.type) != block.type;
  if (holder.type->kind != Kind::kPointer || !holder.declared || holder.offset != 0 ||
      pointer.offset != (has_header ? block.type->members[0].offset : 0) ||
      objects_.PointedToSeveral(pointer.holder)) {
    return std::nullopt;
  }
  const Type* const type = block.type != nullptr ? block.type : element;
  if (HoldsSeveral(block, type)) return Route{Route::Kind::kElements, {holder.text, type, 0, true}};
  return Route{Route::Kind::kOne, {"*" + holder.text, type, 0, true}};
}

}  // namespace poolproof
