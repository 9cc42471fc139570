find_package(glm REQUIRED)

add_library(pushback_collision STATIC)
add_library(pushback::collision ALIAS pushback_collision)
pushback_options(pushback_collision)
pushback_sources(pushback_collision geometry world solver)
# A step is many small calls between these folders. As one unit, with more of them inlined, it is a fifth quicker.
get_target_property(collision_sources pushback_collision SOURCES)
set_source_files_properties(${collision_sources} PROPERTIES UNITY_GROUP core_collision)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_compile_options(pushback_collision PRIVATE --param=max-inline-insns-auto=400 --param=max-inline-insns-single=600
    --param=inline-unit-growth=400 --param=large-function-growth=400 --param=large-stack-frame-growth=5000)
  # A step copies many small structs, for which x86's string instructions are slow to start.
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-mstringop-strategy=libcall has_stringop_strategy)
  target_compile_options(pushback_collision PRIVATE $<$<BOOL:${has_stringop_strategy}>:-mstringop-strategy=libcall>)
endif()
set_target_properties(pushback_collision PROPERTIES EXPORT_NAME collision)
target_compile_features(pushback_collision PUBLIC cxx_std_20)
target_include_directories(pushback_collision PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(pushback_collision PUBLIC glm::glm)

if(PUSHBACK_COLLISION_ONLY)
  return()
endif()

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(draco REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
# Built as C++, Lua raises its errors as exceptions. The C build would jump past destructors.
pkg_check_modules(lua REQUIRED IMPORTED_TARGET GLOBAL lua5.4-c++)

add_library(pushback_core STATIC)
add_library(pushback::core ALIAS pushback_core)
pushback_options(pushback_core)
pushback_sources(pushback_core system text controllers 2d scene simulation analysis)
set_target_properties(pushback_core PROPERTIES EXPORT_NAME core)
target_link_libraries(pushback_core
  PUBLIC pushback::collision
  PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> assimp::assimp
    meshoptimizer::meshoptimizer draco::draco PkgConfig::stb PkgConfig::utf8proc PkgConfig::lua
    Threads::Threads ${CMAKE_DL_LIBS})
if(WIN32)
  target_link_libraries(pushback_core PRIVATE shell32 ole32 uuid)
elseif(APPLE)
  target_link_libraries(pushback_core PRIVATE iconv)
endif()

include(${PROJECT_SOURCE_DIR}/.cmake/embed_text.cmake)
pushback_embed_text(pushback_core controllers/godot/project core/controllers/godot/godot_project.hpp godot_sources)
pushback_embed_text(pushback_core scene/import/godot/project core/scene/import/godot/godot_copy.hpp godot_import_sources)

if(PUSHBACK_JOLT AND jolt_found AND NOT WIN32)
  add_subdirectory(jolt)
endif()
