# What CPack delivers for Windows: one folder that runs where it is unpacked. It leaves out the libraries and headers.
install(TARGETS pushback pushback_console RUNTIME DESTINATION . COMPONENT program)
install(DIRECTORY scenes docs DESTINATION . COMPONENT program PATTERN __snapshots__ EXCLUDE)
install(FILES README.md app/package/NOTICES.md DESTINATION . COMPONENT program)
pushback_install_licences(licences COMPONENT program)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME pushback-${PROJECT_VERSION}-windows)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};pushback;program;/")
set(CPACK_STRIP_FILES ON)
include(CPack)
