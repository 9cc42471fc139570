# What makes the program a Windows one: its icon and manifest, no console of its own, and pushback.com.
enable_language(RC)
add_library(pushback_resources OBJECT pushback.rc)
target_include_directories(pushback_resources PRIVATE .)
set_source_files_properties(pushback.rc PROPERTIES
  OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/pushback.ico;${CMAKE_CURRENT_SOURCE_DIR}/pushback.manifest")
target_link_libraries(pushback PRIVATE pushback_resources)
set_target_properties(pushback PROPERTIES WIN32_EXECUTABLE ON)

# Every thread gets 8 MB of stack, as on Linux.
if(MSVC)
  target_link_options(pushback PRIVATE /STACK:8388608 /ENTRY:mainCRTStartup /MANIFEST:NO)
else()
  target_link_options(pushback PRIVATE LINKER:--stack,8388608)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_sources(pushback PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/utf8_paths.cpp)
  target_link_options(pushback PRIVATE -static LINKER:--wrap=mbrtowc)
endif()

add_executable(pushback_console console.cpp)
pushback_options(pushback_console)
set_target_properties(pushback_console PROPERTIES OUTPUT_NAME pushback SUFFIX .com PDB_NAME pushback_console
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(pushback pushback_console)
