# Compiles the files of a folder into a target, as `pushback::<function>()`, which `header` declares.
# They become plain arrays, which any compiler takes, so keep them small.
function(pushback_embed_text target folder header function)
  file(GLOB paths CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  set(arrays "")
  set(entries "")
  foreach(path IN LISTS paths)
    cmake_path(GET path FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} symbol)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    string(APPEND arrays "static const char ${symbol}[] = {${bytes}};\n")
    string(APPEND entries "        {\"${name}\", {${symbol}, sizeof ${symbol}}},\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "@header@"

@arrays@
std::map<std::string, std::string> pushback::@function@() {
    return {
@entries@    };
}
]])
  target_sources(${target} PRIVATE ${source})
endfunction()
