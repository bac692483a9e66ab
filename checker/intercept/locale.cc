// std::locale, which is a counted table of counted facets.

#include "checker/intercept/streams.h"
// After that.
#include <iterator>
#include <stdexcept>
#include <utility>

using namespace poolproof::intercept;
using poolproof::Verdict;

namespace std {
namespace {

using Facets = locale::_Impl;

// An empty table, which is not counted, and a locale that has it.
alignas(Facets) constexpr char kNoFacets[sizeof(Facets)] = {};
constexpr const void* kClassic = kNoFacets;

// Programs must order its use themselves: [locale.general].
constinit const void* global_facets = kNoFacets;

struct StandardKind {
  const locale::id* id;
  locale::category category;
};

// In the order of kPlaceOf.
constexpr StandardKind kStandardKinds[kStandardPlaces] = {
    {&ctype<char>::id, locale::ctype},      {&ctype<wchar_t>::id, locale::ctype},
    {&numpunct<char>::id, locale::numeric}, {&numpunct<wchar_t>::id, locale::numeric},
    {&num_put<char>::id, locale::numeric},  {&num_put<wchar_t>::id, locale::numeric},
    {&num_get<char>::id, locale::numeric},  {&num_get<wchar_t>::id, locale::numeric},
    {&collate<char>::id, locale::collate},  {&collate<wchar_t>::id, locale::collate},
    {&time_put<char>::id, locale::time},    {&time_put<wchar_t>::id, locale::time},
};

constinit size_t places_given = kStandardPlaces;

Facets* Share(const void* table) {
  auto* const facets = static_cast<Facets*>(const_cast<void*>(table));
  if (table != kNoFacets) AddReference(&facets->_M_refcount);
  return facets;
}

const locale::facet* Share(const locale::facet* facet) {
  if (facet != nullptr) AddReference(&facet->_M_refcount);
  return facet;
}

void Drop(const locale::facet* facet) {
  if (facet != nullptr && DropLastReference(&facet->_M_refcount)) delete facet;
}

[[gnu::noinline]] void Drop(Facets* facets) {
  if (DropLastReference(&facets->_M_refcount)) delete facets;
}

void Grow(Facets& facets, size_t size) {
  if (size <= facets._M_facets_size) return;
  auto** const table = static_cast<const locale::facet**>(Allocate(size * sizeof(void*), 1));
  for (size_t place = 0; place < size; ++place) table[place] = FacetAt(&facets, place);
  if (facets._M_facets != nullptr) Free(static_cast<void*>(facets._M_facets));
  facets._M_facets = table;
  facets._M_facets_size = size;
}

void Put(Facets& facets, size_t place, const locale::facet* facet) {
  Grow(facets, place + 1);
  Drop(std::exchange(facets._M_facets[place], Share(facet)));
}

}  // namespace

// It has no name, but the header clears the first of its names.
Facets::_Impl(const _Impl& other, size_t references)
    : _M_refcount(static_cast<int>(references)),
      _M_facets(nullptr),
      _M_facets_size(0),
      _M_caches(nullptr),
      _M_names(reinterpret_cast<char**>(&_M_caches)) {
  Grow(*this, other._M_facets_size);
  for (size_t place = 0; place < _M_facets_size; ++place) Put(*this, place, FacetAt(&other, place));
}

Facets::~_Impl() noexcept {
  for (size_t place = 0; place < _M_facets_size; ++place) Drop(_M_facets[place]);
  if (_M_facets != nullptr) Free(static_cast<void*>(_M_facets));
}

void Facets::_M_install_facet(const id* kind, const facet* added) {
  if (added != nullptr) Put(*this, kind->_M_id(), added);
}

void Facets::_M_replace_facet(const _Impl* other, const id* kind) {
  const size_t place = kind->_M_id();
  if (place >= kStandardPlaces && FacetAt(other, place) == nullptr) {
    __throw_runtime_error("locale::_Impl::_M_replace_facet");
  }
  Put(*this, place, FacetAt(other, place));
}

size_t locale::id::_M_id() const noexcept {
  for (size_t place = 0; place < kStandardPlaces; ++place) {
    if (kStandardKinds[place].id == this) return place;
  }
  if (!poolproof::InArena(reinterpret_cast<poolproof::Address>(this))) {
    Stop(Verdict::kUnsupported, "a facet for money, messages, encodings or reading dates");
  }
  if (Peek(&_M_index) == 0) {
    Poke(&_M_index, Peek(&places_given));
    Poke(&places_given, Peek(&places_given) + 1);
  }
  return Peek(&_M_index);
}

locale::facet::~facet() = default;
__c_locale locale::facet::_S_get_c_locale() { return nullptr; }
void locale::facet::_S_destroy_c_locale(__c_locale& /*unused*/) {}

locale::locale() noexcept : _M_impl(Share(global_facets)) {}
locale::locale(const locale& other) noexcept : _M_impl(Share(other._M_impl)) {}
locale::locale(_Impl* facets) noexcept : _M_impl(facets) {}

locale::locale(const char* name) : locale(classic()) {
  if (name == nullptr) __throw_runtime_error("locale::locale null not valid");
  const NamedLocale found = FindLocale(name);
  if (found == NamedLocale::kOther) Stop(Verdict::kUnsupported, "a named locale other than \"C\"");
  if (found == NamedLocale::kMissing) {
    __throw_runtime_error("locale::facet::_S_create_c_locale name not valid");
  }
}

locale::locale(const locale& base, const char* name, category taken)
    : locale(base, locale(name), taken) {}

locale::locale(const locale& base, const locale& other, category taken) : locale(base) {
  if (base == other) return;
  *this = locale(new _Impl(*base._M_impl, 1));
  for (size_t place = 0; place < kStandardPlaces; ++place) {
    if ((kStandardKinds[place].category & taken) == 0) continue;
    Put(*_M_impl, place, FacetAt(other._M_impl, place));
  }
}

locale::~locale() noexcept {
  if (_M_impl != kClassic) Drop(_M_impl);
}

// NOLINTNEXTLINE(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
const locale& locale::operator=(const locale& other) noexcept {
  const locale old(std::exchange(_M_impl, Share(other._M_impl)));
  return *this;
}

bool locale::operator==(const locale& other) const noexcept { return _M_impl == other._M_impl; }
string locale::name() const { return _M_impl == kClassic ? "C" : "*"; }
const locale& locale::classic() { return *reinterpret_cast<const locale*>(&kClassic); }

locale locale::global(const locale& chosen) {
  const void* const old = std::exchange(global_facets, Share(chosen._M_impl));
  return locale(static_cast<_Impl*>(const_cast<void*>(old)));
}

}  // namespace std
