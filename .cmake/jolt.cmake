# Looks for Jolt 5.5 as a shared library, and sets jolt_found. Link Jolt::Jolt only into a module or a program of its
# own: it brings AVX2 with it, and the linker could give its copy of an inline function to the rest.
set(jolt_found OFF)
if(NOT PUSHBACK_JOLT AND NOT PUSHBACK_BENCH)
  return()
endif()
find_package(Jolt QUIET)
if(NOT Jolt_FOUND)
  return()
endif()

get_target_property(jolt_type Jolt::Jolt TYPE)
get_target_property(jolt_include Jolt::Jolt INTERFACE_INCLUDE_DIRECTORIES)
list(GET jolt_include 0 jolt_include)
file(STRINGS ${jolt_include}/Jolt/Core/Core.h jolt_version REGEX "^#define JPH_VERSION_M")
if(NOT jolt_version MATCHES "MAJOR 5;.*MINOR 5$" OR NOT jolt_type STREQUAL SHARED_LIBRARY)
  message(WARNING "The Jolt in ${Jolt_DIR} is not version 5.5 as a shared library, so it is not used.")
  return()
endif()
set(jolt_found ON)

# Its target switches on debug and profile code in a Release build, which the library lacks. So it lacks asserts.
get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
list(FILTER jolt_definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};NDEBUG")
