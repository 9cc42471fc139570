# The module that method `jolt` loads, once it knows that the processor can run it.
add_library(pushback_jolt MODULE character.cpp module.cpp shapes.cpp)
pushback_options(pushback_jolt)
set_source_files_properties(character.cpp module.cpp shapes.cpp PROPERTIES UNITY_GROUP core_jolt)
target_include_directories(pushback_jolt PRIVATE ../include)
target_link_libraries(pushback_jolt PRIVATE Jolt::Jolt glm::glm)
# As Jolt is built, or a class derived from one of its own would not link.
target_compile_options(pushback_jolt PRIVATE -fno-rtti)
set(folder ${PROJECT_BINARY_DIR}/modules)
set_target_properties(pushback_jolt PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY ${folder} BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
# Jolt goes beside it, without its 34 MB of debugging symbols.
add_custom_command(TARGET pushback_jolt POST_BUILD VERBATIM
  COMMAND ${CMAKE_STRIP} -S -o ${folder}/$<TARGET_SONAME_FILE_NAME:Jolt::Jolt> $<TARGET_FILE:Jolt::Jolt>)

# CMake puts a link directory on the run path of each program that links core, and the module is looked for there.
add_dependencies(pushback_core pushback_jolt)
include(GNUInstallDirs)
target_link_directories(pushback_core INTERFACE $<BUILD_INTERFACE:${folder}>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_LIBDIR}/pushback>)
if(PUSHBACK_SANITIZE)
  # A sanitizer loads it on the program's behalf, and sees only the older kind of run path.
  target_link_options(pushback_core INTERFACE LINKER:--disable-new-dtags)
endif()
