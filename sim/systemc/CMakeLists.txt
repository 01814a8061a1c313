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
  install(TARGETS bh_systemc_bench DESTINATION lib/banyan COMPONENT program)
endif()

# The module is a header, so it suits whichever SystemC a platform uses. These are what it includes.
foreach(header
    base/bh_machine.h base/bh_status.h base/bh_system_memory.h csim/bh_state.h
    host/driver/bh_code.h sim/bh_engine.h sim/bh_engine_options.h sim/observe/bh_binary.h
    sim/systemc/bh_sc_machine.h)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${PROJECT_SOURCE_DIR}/${header} DESTINATION include/banyan/${folder} COMPONENT library)
endforeach()
install(FILES ${BH_GENERATED}/bh_spec.h DESTINATION include/banyan COMPONENT library)
install(FILES ${PROJECT_BINARY_DIR}/lib/libbanyan.a DESTINATION lib COMPONENT library)
configure_file(banyan-systemc.pc.in banyan-systemc.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/banyan-systemc.pc DESTINATION lib/pkgconfig COMPONENT library)
