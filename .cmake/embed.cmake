# C++ that defines `symbol` as a file's bytes and a zero, and `symbol`_end as the place of the zero.
# An assembler reads the file in no time. MSVC has none, so it is given an array, which takes a minute in all.
function(pushback_blob symbol path result)
  if(MSVC)
    file(READ "${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    string(REGEX REPLACE "(x0a',|x00',)" "\\1\n" bytes "${bytes}")
    string(CONCAT code "alignas(16) static const char ${symbol}[] = {${bytes}0};\n"
      "static const char* const ${symbol}_end = ${symbol} + sizeof ${symbol} - 1;\n")
    set(${result} "${code}" PARENT_SCOPE)
    return()
  endif()
  set(label ${symbol})
  set(hidden "[[gnu::visibility(\"hidden\")]]")
  set(enter ".pushsection .rodata")
  set(leave .popsection)
  if(APPLE)
    set(label _${symbol})
    set(enter ".pushsection __TEXT,__const")
  elseif(WIN32)
    set(hidden "")
    set(enter ".section .rdata,\"dr\"")
    set(leave .text)
  elseif(EMSCRIPTEN)
    set(enter ".section .rodata.${symbol},\"\",@")
    set(leave ".size ${label}, ${label}_end - ${label}\n.size ${label}_end, 1\n.text")
  endif()
  # A compiler cache cannot see the files that the assembler reads, so their hashes go into the source.
  file(MD5 "${path}" hash)
  string(CONCAT code
    "asm(R\"(${enter}\n.balign 16\n${label}: .incbin \"${path}\"\n${label}_end: .byte 0\n${leave})\");\n"
    "extern \"C\" ${hidden} const char ${symbol}[], ${symbol}_end[];\n"
    "static_assert(sizeof \"${hash}\" > 0);\n")
  set(${result} "${code}" PARENT_SCOPE)
endfunction()

# Makes a library that defines embedded_files() from pairs of a name and a path.
function(pushback_embed target)
  set(blobs "")
  set(entries "")
  set(paths "")
  set(index 0)
  while(ARGN)
    list(POP_FRONT ARGN name path)
    file(REAL_PATH "${path}" path)
    list(APPEND paths "${path}")
    set(symbol pushback_file_${index})
    pushback_blob(${symbol} "${path}" blob)
    string(APPEND blobs "${blob}")
    string(APPEND entries "        {\"${name}\", {${symbol}, ${symbol}_end}},\n")
    math(EXPR index "${index} + 1")
  endwhile()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "app/platform/embedded.hpp"

@blobs@
std::span<const pushback::EmbeddedFile> pushback::embedded_files() {
    static const EmbeddedFile files[] = {
@entries@    };
    return files;
}
]])
  add_library(${target} STATIC ${source})
  pushback_options(${target})
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()
