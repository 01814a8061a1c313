cmake_minimum_required(VERSION 3.25)
file(STRINGS include/banyan.h version REGEX "^#define BH_VERSION ")
string(REGEX MATCH "[0-9.]+" version ${version})
project(banyan VERSION ${version} LANGUAGES C CXX
        DESCRIPTION "Simulator of a partitionable, knowledge-based parallel computer")

option(BANYAN_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(BANYAN_INSTALL "Add the rules that install and package banyan" ${PROJECT_IS_TOP_LEVEL})
# Warnings differ between compilers, so they are errors only with the one that the project tests.
set(is_reference_build OFF)
if(BANYAN_TESTS AND CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION MATCHES "^12\\.")
  set(is_reference_build ON)
endif()
option(BANYAN_WERROR "Treat the compilers' warnings as errors" ${is_reference_build})
set(BANYAN_MAX_SPREAD 4 CACHE STRING "The largest s that the machine supports: 4 or 8")
set(BANYAN_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python with PyYAML, and SciPy for the tests")

include(cmake/Components.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/Spec.cmake)
include(cmake/Riscv.cmake)
include(cmake/Verilator.cmake)

add_subdirectory(base)
add_subdirectory(csim)
add_subdirectory(sim)
add_subdirectory(firmware)
add_subdirectory(kb)
add_subdirectory(host)

if(BANYAN_INSTALL)
  add_subdirectory(packaging)
endif()

if(BANYAN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
