# What `cmake --install` and CPack put where. The component `runtime` is the program, the shared
# library and their data; `development` is what other projects need in order to build against them.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The program and the library look for share/banyan in the folders above themselves.
set(home share/banyan)
set(pkgconfig ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
set(cmake_package ${CMAKE_INSTALL_LIBDIR}/cmake/banyan)

install(TARGETS banyan banyan_program EXPORT banyan
        RUNTIME COMPONENT runtime
        LIBRARY COMPONENT runtime NAMELINK_COMPONENT development
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS banyan_scene RUNTIME COMPONENT runtime)
install(DIRECTORY ${PROJECT_BINARY_DIR}/${home}/ DESTINATION ${home} COMPONENT runtime
        REGEX "/${home}/source$" EXCLUDE)
install(DIRECTORY ../firmware ../kb DESTINATION ${home}/source COMPONENT runtime
        FILES_MATCHING REGEX "\\.(c|h|S|inc|ld|yaml|ban)$" PATTERN __pycache__ EXCLUDE)
install(DIRECTORY ../docs ../examples DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT runtime)
install(FILES ../README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT runtime)
install(FILES copyright DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT runtime)
install(FILES completion.bash RENAME banyan COMPONENT runtime
        DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions)

set(manuals ${CMAKE_CURRENT_BINARY_DIR}/banyan.1 ${CMAKE_CURRENT_BINARY_DIR}/banyan-scene.1)
add_custom_command(
  OUTPUT ${manuals}
  COMMAND ${BANYAN_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/man_pages.py $<TARGET_FILE:banyan_program>
          $<TARGET_FILE:banyan_scene> ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS man_pages.py man_page_end.1 banyan_program banyan_scene
  VERBATIM)
add_custom_target(bh_manuals ALL DEPENDS ${manuals})
install(FILES ${manuals} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT runtime)

install(FILES ../include/banyan.h TYPE INCLUDE COMPONENT development)
install(EXPORT banyan NAMESPACE banyan:: FILE banyan-config.cmake DESTINATION ${cmake_package}
        COMPONENT development)
write_basic_package_version_file(banyan-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/banyan-config-version.cmake DESTINATION ${cmake_package}
        COMPONENT development)

# A .pc file finds the others from its own place, so the prefix can move.
function(bh_install_pkgconfig name)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
             BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE to_includedir)
  configure_file(${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${pkgconfig} COMPONENT development)
endfunction()
bh_install_pkgconfig(banyan)

include(SystemC.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(deb/Package.cmake)
endif()
