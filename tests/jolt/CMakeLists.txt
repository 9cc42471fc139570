# The programs that method `jolt` is compared with. They use nothing of Pushback's.
add_executable(plain_jolt sample_character.cpp)
target_include_directories(plain_jolt PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(plain_jolt PRIVATE -O0 -fno-rtti)
target_link_libraries(plain_jolt PRIVATE Jolt::Jolt)
set_target_properties(plain_jolt PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_dependencies(test_controllers plain_jolt)

# The tests compile the exported file with this, as they run.
set(modules ${PROJECT_BINARY_DIR}/modules)
file(GENERATE OUTPUT compile.sh CONTENT "exec '${CMAKE_CXX_COMPILER}' -std=c++17 -Wall -Wextra -Werror -fno-rtti \
-D$<JOIN:$<TARGET_PROPERTY:Jolt::Jolt,INTERFACE_COMPILE_DEFINITIONS>, -D> \
$<JOIN:$<TARGET_PROPERTY:Jolt::Jolt,INTERFACE_COMPILE_OPTIONS>, > -isystem '${jolt_include}' \
-I '${PROJECT_SOURCE_DIR}' \"$@\" -L '${modules}' -lJolt '-Wl,-rpath,${modules}'\n")
