# What `cmake --install` and CPack deliver. Shaders and fonts are inside the program.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/pushback)
# Each library has a file of its own, so that a game that asks for collision never loads what core needs.
foreach(library collision core)
  if(TARGET pushback_${library})
    install(TARGETS pushback_${library} EXPORT pushback-${library} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT pushback-${library} NAMESPACE pushback:: DESTINATION ${package_dir})
  endif()
endforeach()
install(DIRECTORY core/include/pushback TYPE INCLUDE)
if(TARGET pushback_jolt)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/modules/ DESTINATION ${CMAKE_INSTALL_LIBDIR}/pushback)
  install(FILES core/jolt/LICENSE-Jolt.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME jolt.txt)
endif()
write_basic_package_version_file(pushback-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES .cmake/pushback-config.cmake ${PROJECT_BINARY_DIR}/pushback-config-version.cmake DESTINATION ${package_dir})

if(NOT PUSHBACK_APP)
  return()
endif()

if(TARGET pushback_jolt)
  # One run path for the build and the install. To make room for a change CMake would add an empty entry, and
  # libraries would then be loaded from the current folder.
  file(RELATIVE_PATH modules ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/pushback)
  set_target_properties(pushback PROPERTIES INSTALL_RPATH "$ORIGIN/modules;$ORIGIN/${modules}"
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
endif()
install(TARGETS pushback)
install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/pushback PATTERN __snapshots__ EXCLUDE)
install(FILES docs/scene.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/pushback)
install(FILES app/package/pushback.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES app/package/pushback.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md TYPE DOC OPTIONAL)
install(FILES app/package/NOTICES.md TYPE DOC)

# The licences of what is compiled into the program, as the packages that it was built from state them.
foreach(package fonts-inter fonts-font-awesome fonts-ipaexfont-gothic libimgui-dev libstb-dev libglm-dev
    nlohmann-json3-dev libcli11-dev libfmt-dev python3-glad fonts-dejavu-core liblua5.4-dev)
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(REAL_PATH /usr/share/doc/${package}/copyright licence)
    install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${package}.txt)
  else()
    install(CODE "message(WARNING \"Found no licence text for ${package}. Add it before passing this copy on.\")")
  endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Pushback project")
set(CPACK_PACKAGE_DESCRIPTION "Place shapes, step through each push-back of a character solver,\nand guard collision with expectations and snapshots.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The drivers are loaded at run time, so the scan of linked libraries misses them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1, libegl-mesa0, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libglm-dev, libfmt-dev, libassimp-dev, libmeshoptimizer-dev, libdraco-dev, libstb-dev, libutf8proc-dev, liblua5.4-dev, pkgconf")
include(CPack)
