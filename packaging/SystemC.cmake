# Installs the plug-in of --engine systemc, and the SystemC module for users' own platforms.

if(TARGET bh_systemc_bench)
  install(TARGETS bh_systemc_bench DESTINATION lib/banyan COMPONENT runtime)
endif()

# Installs a header with all of ours that it includes.
function(bh_install_header header)
  get_property(installed GLOBAL PROPERTY BH_INSTALLED_HEADERS)
  if(header IN_LIST installed)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY BH_INSTALLED_HEADERS ${header})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${PROJECT_SOURCE_DIR}/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/banyan/${folder}
          COMPONENT development)
  file(STRINGS ${PROJECT_SOURCE_DIR}/${header} includes REGEX "^#include \".*/")
  list(TRANSFORM includes REPLACE "^#include \"([^\"]*)\".*" "\\1")
  foreach(included IN LISTS includes)
    bh_install_header(${included})
  endforeach()
endfunction()

# The module is a header, so it suits whichever SystemC a platform uses. It calls the engines
# directly, which libbanyan hides, so they come in an archive of their own.
bh_install_header(sim/systemc/bh_sc_machine.h)
install(FILES ${BH_GENERATED}/bh_spec.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/banyan
        COMPONENT development)

add_library(banyan-systemc STATIC)
set_target_properties(banyan-systemc PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
get_property(components GLOBAL PROPERTY BH_COMPONENTS)
foreach(component IN LISTS components)
  target_sources(banyan-systemc PRIVATE $<TARGET_OBJECTS:${component}>)
endforeach()
install(TARGETS banyan-systemc ARCHIVE COMPONENT development)
bh_install_pkgconfig(banyan-systemc)
