cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C CXX)

# Either fetch and build the library, with -DPUSHBACK_GIT=<url>, or use an installed one.
if(PUSHBACK_GIT)
  include(FetchContent)
  FetchContent_Declare(pushback GIT_REPOSITORY ${PUSHBACK_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(pushback)
else()
  find_package(pushback 0.1 REQUIRED)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE pushback::core)
