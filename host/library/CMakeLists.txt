# libbanyan: the interface of include/banyan.h, over the components that the program is made of.
add_library(banyan SHARED
  bh_caller.c bh_run.c bh_run_execute.c bh_run_results.c bh_simulator.c bh_values.c)
add_library(banyan::banyan ALIAS banyan)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(banyan PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} C_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LINK_DEPENDS ${exports})
target_compile_options(banyan PRIVATE ${BH_WARNINGS} ${BH_RELATIVE_PATHS})
target_include_directories(banyan INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(banyan PRIVATE bh_options bh_report)
# It stays loaded, since Verilator's context and thread-local objects live as long as the process.
target_link_options(banyan PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete)
add_dependencies(banyan bh_kb)
