cmake_minimum_required(VERSION 3.25)
project(walker LANGUAGES C CXX)

# Either fetch and build the library, with -DPUSHBACK_GIT=<url>, or use an installed one.
if(PUSHBACK_GIT)
  set(PUSHBACK_COLLISION_ONLY ON)
  include(FetchContent)
  FetchContent_Declare(pushback GIT_REPOSITORY ${PUSHBACK_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(pushback)
else()
  find_package(pushback REQUIRED COMPONENTS collision)
endif()

add_executable(walker walker.cpp)
target_link_libraries(walker PRIVATE pushback::collision)
