# SystemC is optional, and nothing links it but the part that --engine systemc loads.
option(BANYAN_SYSTEMC "Build --engine systemc, if SystemC is installed" ON)
if(BANYAN_SYSTEMC)
  pkg_check_modules(SYSTEMC IMPORTED_TARGET GLOBAL systemc)
endif()

# The plug-in reaches into the engine's structures, so the program takes only one with its own stamp.
set(root ${PROJECT_SOURCE_DIR})
file(GLOB stamped CONFIGURE_DEPENDS *.h *.cpp ${root}/base/*.h ${root}/csim/bh_state.def
     ${root}/csim/bh_state.h ${root}/include/*.h ${root}/sim/bh_engine*.h)
list(APPEND stamped ${BH_GENERATED}/bh_spec.h)
set(stamp ${BH_GENERATED}/bh_systemc_stamp.h)
add_custom_command(
  OUTPUT ${stamp}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${stamped}" -DNAME=BH_SYSTEMC_STAMP -DHEADER=${stamp}
          -P ${root}/cmake/Stamp.cmake
  DEPENDS ${stamped} ${root}/cmake/Stamp.cmake
  VERBATIM)
add_custom_target(bh_systemc_stamp DEPENDS ${stamp})
add_dependencies(bh_sim bh_systemc_stamp)

if(BANYAN_SYSTEMC AND SYSTEMC_FOUND)
  add_library(bh_systemc_bench MODULE bh_systemc_bench.cpp bh_systemc_stamp.c)
  add_dependencies(bh_systemc_bench bh_systemc_stamp)
  target_compile_options(bh_systemc_bench PRIVATE ${BH_WARNINGS} ${BH_RELATIVE_PATHS} -O1)
  target_link_libraries(bh_systemc_bench PRIVATE bh_settings PkgConfig::SYSTEMC)
  set_target_properties(bh_systemc_bench PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/banyan)
endif()
