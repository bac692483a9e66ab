// expect: verified
// One thread matches a regular expression.
#include <cassert>
#include <regex>

int main() { assert(std::regex_match("worker-1", std::regex("worker-[0-9]+"))); }
