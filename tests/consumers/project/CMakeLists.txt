cmake_minimum_required(VERSION 4.4)
project(consumer CXX)
set(CMAKE_CXX_STANDARD 17)
enable_testing()

find_package(poolproof 0.1 REQUIRED)

add_executable(app app.cc)
target_link_libraries(app PRIVATE poolproof::pools)

add_library(my_pool my_pool.cc)
target_include_directories(my_pool PUBLIC .)

poolproof_add_model_test(my_model
  SOURCES my_model.cc my_pool.cc my_pool.h
  LIBRARIES my_pool poolproof::oracles
  SCENARIOS NoLostTask WithinBounds
  OPTIONS --time-limit 120)

add_library(broken INTERFACE)
target_compile_definitions(broken INTERFACE FORGET_THE_LOCK "UNUSED=two words")

poolproof_add_model_test(broken_model
  SOURCES my_model.cc my_pool.cc
  LIBRARIES broken my_pool poolproof::oracles
  SCENARIOS NoLostTask)

# With no libraries, the project's own standard applies.
file(WRITE "${PROJECT_BINARY_DIR}/plain.cc" "static_assert(__cplusplus == YEAR);\nint main() {}\n")
poolproof_add_model_test(plain_model SOURCES "${PROJECT_BINARY_DIR}/plain.cc" FLAGS -DYEAR=201703)
