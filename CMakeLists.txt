cmake_minimum_required(VERSION 3.25)
project(banyan VERSION 0.1.0 LANGUAGES C CXX)

option(BANYAN_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
set(BANYAN_MAX_SPREAD 4 CACHE STRING "The largest s that the machine supports: 4 or 8")
set(BANYAN_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python with PyYAML, and SciPy for the tests")

include(cmake/Components.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/Spec.cmake)
include(cmake/Riscv.cmake)

add_subdirectory(base)
add_subdirectory(csim)
add_subdirectory(sim)
add_subdirectory(firmware)
add_subdirectory(kb)
add_subdirectory(host)
bh_add_library_of_all_components(banyan)

if(BANYAN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
