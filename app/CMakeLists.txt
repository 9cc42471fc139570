find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(glfw3 REQUIRED)
find_package(GIF REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)

# Dear ImGui has no one way of being found: Debian ships a pkg-config file, and others a CMake one or neither.
find_path(PUSHBACK_IMGUI_INCLUDE imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(PUSHBACK_IMGUI_LIBRARY imgui REQUIRED)
add_library(pushback_imgui INTERFACE)
target_include_directories(pushback_imgui SYSTEM INTERFACE ${PUSHBACK_IMGUI_INCLUDE})
target_link_libraries(pushback_imgui INTERFACE ${PUSHBACK_IMGUI_LIBRARY} PkgConfig::stb glfw)

if(EMSCRIPTEN)
  add_library(pushback_glad INTERFACE) # WebGL needs no loader
else()
  find_program(GLAD glad REQUIRED)
  set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
  add_custom_command(OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
    COMMAND ${GLAD} --quiet --api gl:core=3.3 --extensions= --reproducible --out-path ${glad_dir} c
    VERBATIM)
  add_library(pushback_glad STATIC ${glad_dir}/src/gl.c)
  target_include_directories(pushback_glad SYSTEM PUBLIC ${glad_dir}/include)
endif()

set(PUSHBACK_FONTS "" CACHE PATH "A folder with the fonts, where the system lacks them")
set(embedded "")
set(fonts regular Inter-Regular.otf bold Inter-SemiBold.otf icons fontawesome-webfont.ttf japanese ipaexg.ttf
  code DejaVuSansMono.ttf symbols DejaVuSans.ttf)
while(fonts)
  list(POP_FRONT fonts role file)
  find_file(PUSHBACK_FONT_${role} ${file} REQUIRED NO_CMAKE_FIND_ROOT_PATH
    PATHS ${PUSHBACK_FONTS} /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES opentype/inter truetype/font-awesome opentype/ipaexfont-gothic truetype/dejavu)
  if(NOT (EMSCRIPTEN AND role STREQUAL japanese)) # a page fetches that when it is needed
    list(APPEND embedded fonts/${role} ${PUSHBACK_FONT_${role}})
  endif()
endwhile()
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/shaders/*
  ${PROJECT_SOURCE_DIR}/scenes/welcome.json ${PROJECT_SOURCE_DIR}/scenes/flat/*.json
  ${PROJECT_SOURCE_DIR}/scenes/lessons/*.json ${PROJECT_SOURCE_DIR}/scenes/exercises/*.json
  ${PROJECT_SOURCE_DIR}/scenes/profiles/*.json ${PROJECT_SOURCE_DIR}/scenes/scripts/*.lua
  ${PROJECT_SOURCE_DIR}/scenes/homework/?-*.json ${PROJECT_SOURCE_DIR}/scenes/homework/*.lua
  ${PROJECT_SOURCE_DIR}/scenes/faults/*.json
  ${PROJECT_SOURCE_DIR}/app/*.html ${PROJECT_SOURCE_DIR}/app/text/*.json)
list(FILTER files EXCLUDE REGEX ^app/package/)
foreach(file IN LISTS files)
  list(APPEND embedded ${file} ${PROJECT_SOURCE_DIR}/${file})
endforeach()
include(${PROJECT_SOURCE_DIR}/.cmake/embed.cmake)
pushback_embed(pushback_embedded ${embedded})

add_library(pushback_app STATIC)
pushback_options(pushback_app)
pushback_sources(pushback_app platform text diagram render snapshot editor ui features window)
if(NOT EMSCRIPTEN)
  pushback_sources(pushback_app cli)
endif()
if(WIN32)
  target_link_libraries(pushback_app PUBLIC opengl32 gdi32)
  target_link_libraries(pushback_imgui INTERFACE imm32)
elseif(APPLE)
  target_link_libraries(pushback_app PUBLIC "-framework OpenGL")
elseif(NOT EMSCRIPTEN)
  # EGL is opened at run time, so only its headers are needed here.
  find_path(PUSHBACK_EGL_INCLUDE EGL/egl.h REQUIRED)
  target_include_directories(pushback_app SYSTEM PRIVATE ${PUSHBACK_EGL_INCLUDE})
endif()
target_compile_definitions(pushback_app PUBLIC PUSHBACK_VERSION="${PROJECT_VERSION}")
target_link_libraries(pushback_app PUBLIC pushback::core fmt::fmt nlohmann_json::nlohmann_json CLI11::CLI11
  glfw GIF::GIF ZLIB::ZLIB pushback_imgui PkgConfig::stb pushback_glad pushback_embedded Threads::Threads
  ${CMAKE_DL_LIBS})

target_link_options(pushback_app INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--gc-sections>)

if(EMSCRIPTEN)
  add_subdirectory(package/browser)
  return()
endif()
add_executable(pushback main.cpp)
pushback_options(pushback)
target_link_libraries(pushback PRIVATE pushback_app)
set_target_properties(pushback PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
  add_subdirectory(package/windows)
endif()
