# The libraries for Windows or a browser, from Debian's sources in SOURCES. Their own build files would compile several times as
# much, so each is built here with only what the program calls, and installed under its usual names.
cmake_minimum_required(VERSION 3.25)
project(pushback_libraries LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_INSTALL_MESSAGE NEVER)
if(EMSCRIPTEN)
  add_compile_options(-O1 -w)
else()
  add_compile_options(-O1 -w -ffunction-sections -Wa,-mbig-obj)
endif()
add_compile_definitions(NDEBUG)

# A library that find_package(package) gives as `imported`.
function(install_package target package imported)
  string(REGEX MATCH "[^:]+$" name ${imported})
  string(REGEX MATCH "^.*::" space ${imported})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT ${package} INCLUDES DESTINATION include)
  install(EXPORT ${package} NAMESPACE "${space}" FILE ${package}Config.cmake DESTINATION lib/cmake/${package})
endfunction()

# A library that pkg-config gives as `module`.
function(install_module target module flags)
  install(TARGETS ${target})
  file(WRITE ${PROJECT_BINARY_DIR}/${module}.pc "prefix=\${pcfiledir}/../..\nName: ${module}\nDescription: ${module}\n"
    "Version: 0\nLibs: -L\${prefix}/lib -l${target}\nCflags: ${flags}\n")
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION lib/pkgconfig)
endfunction()

# Headers serve any system, so they are those of Debian's packages. Copies keep the rest of /usr/include out of reach.
set(headers ${CMAKE_INSTALL_PREFIX}/include)
file(GLOB lua_header /usr/include/*/lua5.4-deb-multiarch.h)
set(names assimp CLI draco fmt gif_lib.h GLFW glm imgui lua5.4 meshoptimizer.h nlohmann stb utf8cpp/ utf8proc.h)
list(TRANSFORM names PREPEND /usr/include/)
file(COPY ${names} ${lua_header} DESTINATION ${headers})
include_directories(AFTER SYSTEM ${headers})

foreach(package glm nlohmann_json CLI11)
  add_library(${package} INTERFACE)
  install_package(${package} ${package} ${package}::${package})
endforeach()

add_library(fmt STATIC ${SOURCES}/fmtlib/src/format.cc)
install_package(fmt fmt fmt::fmt)

set(codecs indexcodec.cpp vertexcodec.cpp vertexfilter.cpp)
list(TRANSFORM codecs PREPEND ${SOURCES}/meshoptimizer/src/)
add_library(meshoptimizer STATIC ${codecs})
install_package(meshoptimizer meshoptimizer meshoptimizer::meshoptimizer)

add_library(utf8proc STATIC ${SOURCES}/utf8proc/utf8proc.c)
target_compile_definitions(utf8proc PRIVATE UTF8PROC_STATIC)
install_module(utf8proc libutf8proc "-I\${prefix}/include -DUTF8PROC_STATIC")

file(WRITE ${PROJECT_BINARY_DIR}/stb.c "")
foreach(part image image_write rect_pack truetype)
  string(TOUPPER ${part} name)
  file(APPEND ${PROJECT_BINARY_DIR}/stb.c "#define STB_${name}_IMPLEMENTATION\n#include <stb/stb_${part}.h>\n")
endforeach()
add_library(stb STATIC ${PROJECT_BINARY_DIR}/stb.c)
install_module(stb stb "-I\${prefix}/include/stb")

# As Debian builds lua5.4-c++, but for the parts that reach outside a script.
file(GLOB sources ${SOURCES}/lua5.4/src/l*.c)
list(FILTER sources EXCLUDE REGEX "/(lua|luac|linit|liolib|loslib|loadlib|ldblib)\\.c$")
set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX)
add_library(lua STATIC ${sources})
target_compile_definitions(lua PRIVATE LUA_COMPAT_5_3)
target_compile_options(lua PRIVATE -O2)
install_module(lua lua5.4-c++ "-I\${prefix}/include/lua5.4")

file(GLOB sources ${SOURCES}/giflib/[de]gif_lib.c ${SOURCES}/giflib/gif_err.c ${SOURCES}/giflib/gif_hash.c
  ${SOURCES}/giflib/gifalloc.c ${SOURCES}/giflib/openbsd-reallocarray.c)
add_library(gif STATIC ${sources})
install(TARGETS gif)

if(EMSCRIPTEN)
  # The page takes GLFW's place, and only its names for the keys are used.
  add_library(glfw INTERFACE)
  file(GLOB sources ${SOURCES}/zlib/*.c)
  list(FILTER sources EXCLUDE REGEX "/gz[a-z]+\\.c$")
  add_library(zlib STATIC ${sources})
  set_target_properties(zlib PROPERTIES OUTPUT_NAME z)
  install(TARGETS zlib)
  file(COPY ${SOURCES}/zlib/zlib.h ${SOURCES}/zlib/zconf.h DESTINATION ${headers})
else()
  file(GLOB sources ${SOURCES}/glfw3/src/*.c)
  list(FILTER sources INCLUDE REGEX "/(context|init|input|monitor|vulkan|window|win32_[a-z]+|(wgl|egl|osmesa)_context)\\.c$")
  add_library(glfw STATIC ${sources})
  target_compile_definitions(glfw PRIVATE _GLFW_WIN32 UNICODE)
  target_link_libraries(glfw INTERFACE gdi32)
endif()
install_package(glfw glfw3 glfw)

file(GLOB sources ${SOURCES}/imgui/imgui*.cpp ${SOURCES}/imgui/backends/imgui_impl_glfw.cpp
  ${SOURCES}/imgui/backends/imgui_impl_opengl3.cpp)
list(FILTER sources EXCLUDE REGEX "imgui_demo\\.cpp$")
if(EMSCRIPTEN)
  # On a phone, mediump is too coarse to address the fonts' texture.
  file(READ ${SOURCES}/imgui/backends/imgui_impl_opengl3.cpp code)
  string(REPLACE "precision mediump" "precision highp" code "${code}")
  file(WRITE ${PROJECT_BINARY_DIR}/imgui_webgl.cpp "#define IMGUI_IMPL_OPENGL_ES3\n${code}")
  list(FILTER sources EXCLUDE REGEX "/backends/")
  list(APPEND sources ${PROJECT_BINARY_DIR}/imgui_webgl.cpp)
endif()
add_library(imgui STATIC ${sources})
target_include_directories(imgui PRIVATE ${SOURCES}/imgui ${SOURCES}/imgui/backends)
target_compile_definitions(imgui PRIVATE
  IMGUI_DISABLE_STB_RECT_PACK_IMPLEMENTATION "IMGUI_STB_RECT_PACK_FILENAME=<stb/stb_rect_pack.h>"
  IMGUI_DISABLE_STB_TRUETYPE_IMPLEMENTATION "IMGUI_STB_TRUETYPE_FILENAME=<stb/stb_truetype.h>")
install(TARGETS imgui)

include(model_readers.cmake)
