# The site, in site/ of the build folder: the editor, the model readers for its worker, and the page round them.
set(site ${PROJECT_BINARY_DIR}/site)
set(imports ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)

function(pushback_page_program name library)
  add_executable(${name} ${name}.cpp)
  pushback_options(${name})
  target_link_libraries(${name} PRIVATE ${library})
  target_link_directories(${name} PRIVATE ${CMAKE_PREFIX_PATH}/lib)
  # -O1, since a higher level runs wasm-opt, and conda-forge's is too old for this compiler's code.
  target_link_options(${name} PRIVATE -O1 -g0 -Wl,--strip-all -Wl,--compress-relocations -Wno-version-check
    --js-library=${imports} -sEXPORT_ES6 -sINVOKE_RUN=0 -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,callMain
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sASSERTIONS=0 -sDYNAMIC_EXECUTION=0 ${ARGN})
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${imports})
endfunction()
pushback_page_program(editor pushback_app -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sGL_ENABLE_GET_PROC_ADDRESS=0)
pushback_page_program(readers pushback::core -sENVIRONMENT=worker)

find_path(PUSHBACK_FFLATE esm/browser.js REQUIRED NO_CMAKE_FIND_ROOT_PATH
  PATHS ${CMAKE_PREFIX_PATH}/../npm/node_modules/fflate)

include(${PROJECT_SOURCE_DIR}/.cmake/licences.cmake)
pushback_find_licences(licences missing)
foreach(package IN LISTS missing)
  message(WARNING "Found no licence text for ${package}. Add it to NOTICES.txt before passing the site on.")
endforeach()
set(system ${EMSCRIPTEN_ROOT_PATH}/system/lib)
list(APPEND licences fflate ${PUSHBACK_FFLATE}/LICENSE Emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE
  musl ${system}/libc/musl/COPYRIGHT LLVM ${system}/libcxx/LICENSE.TXT)

file(GLOB page CONFIGURE_DEPENDS site/*)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/make_site.cmake)
add_custom_command(OUTPUT ${site}/index.html DEPENDS editor readers ${page} ${script} ../NOTICES.md
  COMMENT "Making the site"
  COMMAND ${CMAKE_COMMAND} -DSITE=${site} -DBUILT=${CMAKE_CURRENT_BINARY_DIR} -DFFLATE=${PUSHBACK_FFLATE}
    -DJAPANESE=${PUSHBACK_FONT_japanese} "-DLICENCES=${licences}" -P ${script}
  VERBATIM)
add_custom_target(pushback ALL DEPENDS ${site}/index.html)
