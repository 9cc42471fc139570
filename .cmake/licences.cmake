# Installs the licences of what is compiled into the program, as the Debian packages that it was built from state them.
# The rest of the arguments go to install().
function(pushback_install_licences folder)
  set(packages fonts-inter fonts-font-awesome fonts-ipaexfont-gothic fonts-dejavu-core libimgui-dev libstb-dev
    libglm-dev nlohmann-json3-dev libcli11-dev libfmt-dev python3-glad liblua5.4-dev)
  if(WIN32)
    # On Linux these are the system's shared libraries.
    list(APPEND packages libassimp-dev libdraco-dev libmeshoptimizer-dev libutf8proc-dev libutfcpp-dev libglfw3-dev
      libgif-dev libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base)
  endif()
  set(cited "")
  foreach(package IN LISTS packages)
    if(NOT EXISTS /usr/share/doc/${package}/copyright)
      install(CODE "message(WARNING \"Found no licence text for ${package}. Add it before passing this copy on.\")" ${ARGN})
      continue()
    endif()
    file(REAL_PATH /usr/share/doc/${package}/copyright licence)
    install(FILES ${licence} DESTINATION ${folder} RENAME ${package}.txt ${ARGN})
    file(READ ${licence} text)
    string(REGEX MATCHALL "/usr/share/common-licenses/[-A-Za-z0-9.]*[A-Za-z0-9]" names "${text}")
    list(APPEND cited ${names})
  endforeach()

  # Those files only point to the longest licences, which every Debian has and Windows does not.
  list(REMOVE_DUPLICATES cited)
  foreach(licence IN LISTS cited)
    if(WIN32 AND EXISTS ${licence})
      cmake_path(GET licence FILENAME name)
      file(REAL_PATH ${licence} licence)
      install(FILES ${licence} DESTINATION ${folder}/common-licenses RENAME ${name}.txt ${ARGN})
    endif()
  endforeach()
endfunction()
