// expect: data-race with -DUSE=std::printf("%s",text)
// expect: data-race with -DUSE=std::cout.write(text,4)
// expect: data-race with -DUSE=(void)std::atoi(text)
// expect: data-race with -DUSE=(void)std::hash<std::string_view>()({text,4})
// expect: verified with -DUSE=std::printf("%p",(void*)text)
// expect: verified with -DUSE=std::cout<<(void*)text
// A compiled library reads the text that it is given, but not an object whose address it prints.

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string_view>
#include <thread>

char text[] = "1234";

int main() {
  const std::jthread writer([] { text[0] = '9'; });
  USE;
}
