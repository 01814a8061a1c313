find_package(GTest REQUIRED)
include(GoogleTest)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
# Tests spend their time in the product, so optimising them would only slow the build.
set(CMAKE_CXX_FLAGS_RELEASE -O0)

add_subdirectory(support)

# bh_test(name SOURCES file... USES target...)
function(bh_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_compile_options(${name} PRIVATE ${BH_WARNINGS} -Wno-missing-field-initializers)
  target_link_libraries(${name} PRIVATE bh_test_support ${ARG_USES} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 600)
endfunction()

# The folders mirror the source's.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt host/*/CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/support/CMakeLists.txt$")
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
