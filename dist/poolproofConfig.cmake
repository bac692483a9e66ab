# What find_package(poolproof) defines: the targets poolproof::pools, poolproof::oracles and
# poolproof::checker, and the function poolproof_add_model_test.

cmake_policy(VERSION 4.4)

include(CMakeFindDependencyMacro)
find_dependency(Threads)

if(NOT TARGET poolproof::checker)
  block()
    get_filename_component(top "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
    add_executable(poolproof::checker IMPORTED)
    set_property(TARGET poolproof::checker PROPERTY IMPORTED_LOCATION "${top}/bin/poolproof")
    foreach(library poolproof::pools poolproof::oracles)
      add_library(${library} INTERFACE IMPORTED)
      target_include_directories(${library} INTERFACE "${top}/include")
      target_compile_features(${library} INTERFACE cxx_std_20)
      target_link_libraries(${library} INTERFACE Threads::Threads)
    endforeach()
  endblock()
endif()

# Adds a test that passes only if the program is verified.
#
#   SOURCES    The program, and every source file of the code it calls.
#   LIBRARIES  Targets whose public include folders, macros and C++ standard apply.
#   FLAGS      More flags for Clang.
#   SCENARIOS  Each is checked on its own, as argv[1].
#   OPTIONS    Options of `poolproof check`.
function(poolproof_add_model_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;FLAGS;SCENARIOS;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "poolproof_add_model_test(${name}): expected SOURCES after the name")
  endif()

  # Never built: CMake works out its flags, and the checker compiles the sources.
  set(program ${name}_program)
  add_library(${program} OBJECT EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(${program} PRIVATE ${arg_LIBRARIES})

  set(folders "$<TARGET_PROPERTY:${program},INCLUDE_DIRECTORIES>")
  set(macros "$<TARGET_PROPERTY:${program},COMPILE_DEFINITIONS>")
  set(flags
      "$<$<BOOL:${folders}>:-I$<JOIN:${folders},$<SEMICOLON>-I>>"
      "$<$<BOOL:${macros}>:-D$<JOIN:${macros},$<SEMICOLON>-D>>")
  # The last one wins, which is the newest that anything asks for.
  foreach(standard 17 20 23 26)
    set(is_set "$<STREQUAL:${standard},$<TARGET_PROPERTY:${program},CXX_STANDARD>>")
    set(is_needed "$<IN_LIST:cxx_std_${standard},$<TARGET_PROPERTY:${program},COMPILE_FEATURES>>")
    list(APPEND flags "$<$<OR:${is_set},${is_needed}>:-std=gnu++${standard}>")
  endforeach()

  set(sources "")
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    list(APPEND sources "${source}")
  endforeach()
  list(FILTER sources EXCLUDE REGEX "\\.(h|hh|hpp|hxx)$")
  list(TRANSFORM arg_SCENARIOS PREPEND --scenario=)

  # CTest counts a test as one core.
  add_test(NAME ${name}
           COMMAND poolproof::checker check --jobs=1 ${arg_SCENARIOS} ${arg_OPTIONS} ${sources}
                   -- ${flags} ${arg_FLAGS}
           COMMAND_EXPAND_LISTS)
endfunction()
