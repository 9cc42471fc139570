find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(test_support STATIC)
pushback_options(test_support)
pushback_sources(test_support support)
set_source_files_properties(support/catch_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
target_link_libraries(test_support PUBLIC pushback::core fmt::fmt nlohmann_json::nlohmann_json
  $<IF:$<VERSION_LESS:${Catch2_VERSION},3>,Catch2::Catch2,Catch2::Catch2WithMain>)
target_compile_definitions(test_support PUBLIC
  PUSHBACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PUSHBACK_BINARY_DIR="${PROJECT_BINARY_DIR}")

# One program per folder, named test_<folder>. Catch2's macros are slow to optimise and gain nothing by it.
function(pushback_tests library)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE present CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(present)
      add_executable(test_${folder})
      pushback_options(test_${folder})
      pushback_sources(test_${folder} ${folder})
      target_compile_options(test_${folder} PRIVATE -O0)
      target_link_libraries(test_${folder} PRIVATE test_support ${library})
      add_test(NAME ${folder} COMMAND test_${folder})
      set_tests_properties(${folder} PROPERTIES TIMEOUT 900)
      if(library STREQUAL pushback_app)
        add_dependencies(test_${folder} pushback)
      endif()
      if(PUSHBACK_SANITIZE STREQUAL thread)
        # Mesa is not built for the sanitizer, which would take its own threads' work for races.
        set_tests_properties(${folder} PROPERTIES ENVIRONMENT MESA_SHADER_CACHE_DISABLE=true)
      endif()
    endif()
  endforeach()
endfunction()

pushback_tests(pushback::core geometry world solver system text 2d scene simulation analysis controllers)
if(PUSHBACK_APP)
  pushback_tests(pushback_app diagram render snapshot editor ui cli lessons windows)
  target_sources(test_windows PRIVATE ui/driver.cpp ui/child_process.cpp scene/model_samples.cpp)
  target_compile_definitions(test_windows PRIVATE PUSHBACK_WINDOWS_PACKAGE="pushback-${PROJECT_VERSION}-windows")
  add_test(NAME browser COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/browser/run ${PROJECT_BINARY_DIR})
  set_tests_properties(browser PROPERTIES TIMEOUT 1800 PROCESSORS 2)
  # The editor's drawing may call the system's maths, and does.
  add_test(NAME system_maths COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DCONTROL=$<TARGET_FILE:pushback_app>
    "-DLIBRARIES=$<TARGET_FILE:pushback_collision>;$<TARGET_FILE:pushback_core>"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/package/system_maths.cmake)
endif()

if(TARGET pushback_jolt)
  add_subdirectory(jolt)
endif()

# The same tests again, as on a system with no threads. The sanitizers cannot follow a change of stack.
if(NOT PUSHBACK_SANITIZE)
  foreach(folder system analysis editor lessons snapshot)
    if(TARGET test_${folder})
      add_test(NAME ${folder}_no_threads COMMAND test_${folder})
      set_tests_properties(${folder}_no_threads PROPERTIES TIMEOUT 900 ENVIRONMENT PUSHBACK_THREADS=0)
    endif()
  endforeach()
endif()

# The importer's tests make an FBX file with Assimp's exporter, and a mesh with Draco's encoder.
find_package(assimp REQUIRED)
find_package(draco REQUIRED)
target_link_libraries(test_scene PRIVATE assimp::assimp draco::draco)
if(TARGET test_windows)
  target_link_libraries(test_windows PRIVATE assimp::assimp draco::draco)
endif()

# A game could not link a sanitized library without the same options.
if(PUSHBACK_APP AND NOT PUSHBACK_SANITIZE)
  set(steps layers install fetch)
  find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
  if(DPKG_SHLIBDEPS AND NOT CMAKE_PREFIX_PATH)
    list(APPEND steps deb)
  endif()
  list(JOIN CMAKE_PREFIX_PATH ":" prefixes)
  foreach(step IN LISTS steps)
    add_test(NAME package_${step} COMMAND ${CMAKE_COMMAND} -DSTEP=${step} -DSOURCE=${PROJECT_SOURCE_DIR}
      -DBINARY=${PROJECT_BINARY_DIR} -DCOMPILER=${CMAKE_CXX_COMPILER} -DGENERATOR=${CMAKE_GENERATOR}
      -DPREFIXES=${prefixes} -P ${CMAKE_CURRENT_SOURCE_DIR}/package/package.cmake)
  endforeach()
  set_tests_properties(package_fetch PROPERTIES PROCESSORS 2)
endif()

# It sees the public headers alone, as a game does.
add_executable(test_released_client release/client/client.cpp)
target_link_libraries(test_released_client PRIVATE pushback::core)
add_test(NAME released_client COMMAND test_released_client)
