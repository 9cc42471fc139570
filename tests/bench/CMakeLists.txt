find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
if(NOT jolt_found)
  message(FATAL_ERROR "The benchmarks need Jolt 5.5. tests/bench/run gets it.")
endif()

# Jolt's headers need its own instruction sets, which must not reach Pushback's side of the comparison.
add_library(bench_jolt SHARED jolt_engine.cpp)
pushback_options(bench_jolt)
target_include_directories(bench_jolt PRIVATE ${PROJECT_SOURCE_DIR}/core/include)
target_link_libraries(bench_jolt PRIVATE Jolt::Jolt glm::glm)

add_executable(pushback_bench solver_bench.cpp levels.cpp brush_level.cpp pushback_engine.cpp
  scene_engine.cpp bullet_engine.cpp ../support/dice.cpp)
pushback_options(pushback_bench)
target_link_libraries(pushback_bench PRIVATE pushback::core bench_jolt PkgConfig::bullet fmt::fmt)

if(TARGET pushback_app)
  add_executable(growth_bench growth_bench.cpp growth_scenes.cpp)
  pushback_options(growth_bench)
  target_link_libraries(growth_bench PRIVATE fmt::fmt)
  target_compile_features(growth_bench PRIVATE cxx_std_20)
  add_dependencies(growth_bench pushback)

  add_executable(editor_bench editor_bench.cpp levels.cpp ../support/dice.cpp ../support/paths.cpp
    ../ui/driver.cpp ../ui/child_process.cpp)
  pushback_options(editor_bench)
  target_link_libraries(editor_bench PRIVATE pushback_app)
  target_compile_definitions(editor_bench PRIVATE
    PUSHBACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PUSHBACK_BINARY_DIR="${PROJECT_BINARY_DIR}")
  add_dependencies(editor_bench pushback)

  add_executable(godot_bench godot_bench.cpp levels.cpp ../support/dice.cpp)
  pushback_options(godot_bench)
  target_link_libraries(godot_bench PRIVATE pushback_app)
  if(PUSHBACK_WIDE_UNITS)
    set_target_properties(pushback_bench growth_bench editor_bench godot_bench PROPERTIES UNITY_BUILD_MODE BATCH)
  endif()
endif()
