# `cpack` in the build folder makes one .deb. AtPackTime.cmake finds its dependencies.

set(BANYAN_MAINTAINER "The Banyan authors <maintainers@banyan.example>" CACHE STRING
    "The name and address in the .deb")

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT ${BANYAN_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "simulator of a partitionable, knowledge-based parallel computer")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Banyan runs programs of primitives, such as smoothing, FFT and sums, on up to
16,384 simulated RISC-V cores in a banyan-hypercube. The machine exists as
SystemVerilog, and as a C twin that equals it cycle for cycle.

This package has the program, the knowledge base, the C library with its
header, and the SystemC module.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(control ${CMAKE_CURRENT_BINARY_DIR}/control)
file(CONFIGURE OUTPUT ${control}/triggers CONTENT "activate-noawait ldconfig\n")
file(CONFIGURE OUTPUT ${control}/shlibs
     CONTENT "libbanyan ${PROJECT_VERSION_MAJOR} banyan (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${control}/triggers ${control}/shlibs)

set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/AtPackTime.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Tidy.cmake)
set(CPACK_BANYAN_BINARY_DIR ${PROJECT_BINARY_DIR})
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
