# How host code is compiled. Each folder is a component, so that a test links only what it needs.

# Only this folder and those below it see these settings; a parent project keeps its own.
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
elseif(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF) # So the standard is spelt out, and clang-tidy learns it too.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(PkgConfig REQUIRED)
find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_C_COMPILER_LAUNCHER)
  set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Headers are included by their path from the root: "base/bh_box.h".
add_library(bh_settings INTERFACE)
target_include_directories(bh_settings INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(bh_settings INTERFACE _GNU_SOURCE)

set(BH_WARNINGS -Wall -Wextra)
if(BANYAN_WERROR)
  list(APPEND BH_WARNINGS -Werror)
endif()

# What is installed names no folder of the computer that built it.
set(BH_RELATIVE_PATHS $<$<CONFIG:Release>:-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=>
                      $<$<CONFIG:Release>:-ffile-prefix-map=${PROJECT_BINARY_DIR}=.>)

# Lets a target's objects go into the shared library. With hidden symbols, the program that links
# the same objects pays nothing for that.
function(bh_make_shareable name)
  set_target_properties(${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  target_compile_options(${name} PRIVATE ${BH_RELATIVE_PATHS})
  set_property(GLOBAL APPEND PROPERTY BH_COMPONENTS ${name})
endfunction()

# bh_component(name SOURCES file... [USES target...])
function(bh_component name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})
  target_compile_options(${name} PRIVATE ${BH_WARNINGS})
  target_link_libraries(${name} PUBLIC bh_settings ${ARG_USES})
  bh_make_shareable(${name})
endfunction()
