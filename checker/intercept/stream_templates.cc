// The templates that the library's headers leave to its compiled part.

#include "checker/intercept/streams.h"
// After that.
#include <complex>
#include <iomanip>
#include <istream>
#include <ostream>
#include <sstream>
#include <string>

namespace std {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define POOLPROOF_MANIPULATOR(Char, Manipulator)                               \
  template basic_ostream<Char>& operator<<(basic_ostream<Char>&, Manipulator); \
  template basic_istream<Char>& operator>>(basic_istream<Char>&, Manipulator);

#define POOLPROOF_NUMBER(Char, Value) \
  template basic_istream<Char>& basic_istream<Char>::_M_extract(Value&);

#define POOLPROOF_COMPLEX(Real)                                 \
  template ostream& operator<<(ostream&, const complex<Real>&); \
  template istream& operator>>(istream&, complex<Real>&);

#define POOLPROOF_TEMPLATES(Char)                                                            \
  template class basic_ios<Char>;                                                            \
  template class basic_streambuf<Char>;                                                      \
  template class basic_ostream<Char>;                                                        \
  template class basic_istream<Char>;                                                        \
  template class basic_iostream<Char>;                                                       \
  template class basic_stringbuf<Char>;                                                      \
  template class basic_istringstream<Char>;                                                  \
  template class basic_ostringstream<Char>;                                                  \
  template class basic_stringstream<Char>;                                                   \
  template class collate<Char>;                                                              \
  template class numpunct<Char>;                                                             \
  template class num_get<Char>;                                                              \
  template class num_put<Char>;                                                              \
  template class time_put<Char>;                                                             \
  template streamsize __copy_streambufs(basic_streambuf<Char>*, basic_streambuf<Char>*);     \
  template basic_ostream<Char>& endl(basic_ostream<Char>&);                                  \
  template basic_ostream<Char>& ends(basic_ostream<Char>&);                                  \
  template basic_ostream<Char>& flush(basic_ostream<Char>&);                                 \
  template basic_istream<Char>& ws(basic_istream<Char>&);                                    \
  template basic_ostream<Char>& operator<<(basic_ostream<Char>&, Char);                      \
  template basic_ostream<Char>& operator<<(basic_ostream<Char>&, const Char*);               \
  template basic_ostream<Char>& operator<<(basic_ostream<Char>&, const basic_string<Char>&); \
  template basic_istream<Char>& operator>>(basic_istream<Char>&, Char&);                     \
  template basic_istream<Char>& getline(basic_istream<Char>&, basic_string<Char>&);          \
  POOLPROOF_NUMBER(Char, void*)                                                              \
  POOLPROOF_NUMBER(Char, unsigned short)                                                     \
  POOLPROOF_NUMBER(Char, unsigned)                                                           \
  POOLPROOF_NUMBER(Char, float)                                                              \
  POOLPROOF_NUMBER(Char, bool)                                                               \
  POOLPROOF_NUMBER(Char, long)                                                               \
  POOLPROOF_NUMBER(Char, long long)                                                          \
  POOLPROOF_NUMBER(Char, unsigned long)                                                      \
  POOLPROOF_NUMBER(Char, unsigned long long)                                                 \
  POOLPROOF_NUMBER(Char, double)                                                             \
  POOLPROOF_NUMBER(Char, long double)                                                        \
  POOLPROOF_MANIPULATOR(Char, _Resetiosflags)                                                \
  POOLPROOF_MANIPULATOR(Char, _Setbase)                                                      \
  POOLPROOF_MANIPULATOR(Char, _Setfill<Char>)                                                \
  POOLPROOF_MANIPULATOR(Char, _Setiosflags)                                                  \
  POOLPROOF_MANIPULATOR(Char, _Setprecision)                                                 \
  POOLPROOF_MANIPULATOR(Char, _Setw)
// NOLINTEND(bugprone-macro-parentheses)

POOLPROOF_FOR_CHARACTERS(POOLPROOF_TEMPLATES)
POOLPROOF_COMPLEX(float)
POOLPROOF_COMPLEX(double)
POOLPROOF_COMPLEX(long double)

template ostream& operator<<(ostream&, signed char);
template ostream& operator<<(ostream&, unsigned char);
template ostream& operator<<(ostream&, const signed char*);
template ostream& operator<<(ostream&, const unsigned char*);
template istream& operator>>(istream&, signed char&);
template istream& operator>>(istream&, unsigned char&);
template wostream& operator<<(wostream&, char);
template wostream& operator<<(wostream&, const char*);
template wistream& operator>>(wistream&, wstring&);

}  // namespace std
