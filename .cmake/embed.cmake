# Makes a library that defines embedded_files() from pairs of a name and a path.
# The assembler reads the files, which takes no time, where compiling them as arrays would take a minute.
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
    string(APPEND blobs
      "asm(R\"(.pushsection .rodata\n.balign 16\n${symbol}: .incbin \"${path}\"\n"
      "${symbol}_end: .byte 0\n.popsection)\");\n"
      "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "        {\"${name}\", {${symbol}, ${symbol}_end}},\n")
    math(EXPR index "${index} + 1")
    # A compiler cache cannot see the files that the assembler reads, so their hashes go into the source.
    file(MD5 "${path}" hash)
    string(APPEND blobs "static_assert(sizeof \"${hash}\" > 0);\n")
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
