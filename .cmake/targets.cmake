# Gives a target the project's warnings and floating-point rules.
function(pushback_options target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Fused multiply-adds would make the bits of a run depend on the compiler and the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
      -Wno-missing-field-initializers $<$<BOOL:${PUSHBACK_STRICT}>:-Werror>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # False alarms: g++ takes the files of a unity build for headers, and version 12 misjudges "text" + string.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage -Wno-restrict)
  endif()
  if(MSVC)
    # Since Visual Studio 2022, /fp:precise fuses nothing.
    target_compile_options(${target} PRIVATE /fp:precise /utf-8 /permissive- /bigobj /Zc:preprocessor
      /constexpr:steps10000000)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE WIN32_LEAN_AND_MEAN NOMINMAX _WIN32_WINNT=0x0A00)
  elseif(APPLE)
    # For ucontext.h, without hiding the rest.
    target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# Adds every source under the given folders, but for those in a folder that is named for another system. In a unity
# build each folder is one unit, or with PUSHBACK_WIDE_UNITS each of those given: less work from cold, and more after
# an edit.
function(pushback_sources target)
  if(WIN32)
    set(other_systems "posix|linux|macos")
  elseif(APPLE)
    set(other_systems "windows|linux")
  else()
    set(other_systems "windows|macos")
  endif()
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/(system|platform)/(${other_systems})/[^/]*$")
    target_sources(${target} PRIVATE ${sources})
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH parent)
      if(PUSHBACK_WIDE_UNITS)
        cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR ${folder} OUTPUT_VARIABLE parent)
      endif()
      cmake_path(RELATIVE_PATH parent BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(MAKE_C_IDENTIFIER ${parent} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endforeach()
endfunction()

# Makes the build fail if a folder uses one that it may not.
function(pushback_check_layers)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.?pp app/*.?pp)
  set(script ${PROJECT_SOURCE_DIR}/.cmake/layers.cmake)
  add_custom_command(OUTPUT layers.checked DEPENDS ${sources} ${script} COMMENT "Checking which folder uses which"
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch layers.checked VERBATIM)
  add_custom_target(pushback_layers ALL DEPENDS layers.checked)
  if(TARGET pushback)
    add_dependencies(pushback pushback_layers)
  endif()
endfunction()
