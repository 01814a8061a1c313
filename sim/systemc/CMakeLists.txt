# SystemC is optional, and nothing links it but the part that --engine systemc loads.
option(BANYAN_SYSTEMC "Build --engine systemc, if SystemC is installed" ON)
if(BANYAN_SYSTEMC)
  pkg_check_modules(SYSTEMC IMPORTED_TARGET GLOBAL systemc)
endif()
if(BANYAN_SYSTEMC AND SYSTEMC_FOUND)
  add_library(bh_systemc_bench MODULE bh_systemc_bench.cpp)
  target_compile_options(bh_systemc_bench PRIVATE ${BH_WARNINGS} -O1)
  target_link_libraries(bh_systemc_bench PRIVATE bh_settings PkgConfig::SYSTEMC)
  set_target_properties(bh_systemc_bench PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/banyan)
endif()
