# A toolchain file, to build for a browser. Give it the folder that .ci/toolchains/browser prints as
# CMAKE_PREFIX_PATH. Emscripten is in that folder's parent.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_PREFIX_PATH)
file(GLOB emscripten ${CMAKE_PREFIX_PATH}/../lib/emscripten-*)
file(REAL_PATH ${emscripten} emscripten)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
list(APPEND CMAKE_FIND_ROOT_PATH ${CMAKE_PREFIX_PATH})
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_PREFIX_PATH}/lib/pkgconfig)
# A trial link would first compile a second set of system libraries.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# Fibers cannot be suspended inside JavaScript, so exceptions must be WebAssembly's own. WebGL cannot offset a
# draw's vertices, so ImGui needs wide indices. This libc++ counts std::jthread as experimental.
set(CMAKE_C_FLAGS_INIT -fwasm-exceptions)
set(CMAKE_CXX_FLAGS_INIT "-fwasm-exceptions -DImDrawIdx=unsigned -D_LIBCPP_ENABLE_EXPERIMENTAL")
