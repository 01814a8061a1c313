find_package(ZLIB REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)

file(STRINGS ${PROJECT_SOURCE_DIR}/rtl/sources.f rtl_sources)
list(TRANSFORM rtl_sources PREPEND ../rtl/) # Verilator writes these paths into its code.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rtl/sources.f)

# A block is given the packages, and finds its modules by their names. So a change to a module
# rebuilds only the blocks that hold it.
list(TRANSFORM rtl_sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE rtl_folders)
list(REMOVE_DUPLICATES rtl_folders)
set(rtl_packages ${BH_GENERATED}/bh_packages.sv)
set(list_packages ${CMAKE_COMMAND} -DRTL=${PROJECT_SOURCE_DIR}/rtl -DOUT=${rtl_packages}
                  -P ${PROJECT_SOURCE_DIR}/cmake/Packages.cmake)
execute_process(COMMAND ${list_packages} COMMAND_ERROR_IS_FATAL ANY)
# After an edit, the build runs Verilator before it configures again, so it needs a rule too.
add_custom_command(OUTPUT ${rtl_packages} COMMAND ${list_packages}
                   DEPENDS ${PROJECT_SOURCE_DIR}/rtl/sources.f VERBATIM)

# Verilator writes two dozen small files for a block, and each would take longer to read its headers
# than to compile. So one file includes those of the start-up code, and one all others but the logic.
function(bh_join_small_sources block)
  get_target_property(sources bh_verilated SOURCES)
  list(FILTER sources INCLUDE REGEX "/verilated/${block}/.*\\.cpp$")
  set(slow ${sources})
  list(FILTER slow INCLUDE REGEX "__(Slow|Syms|Dpi)\\.cpp$")
  list(REMOVE_ITEM sources ${slow})
  list(FILTER sources EXCLUDE REGEX "___024root__[^/]*$")
  bh_join_sources(${block} slow ${slow})
  bh_join_sources(${block} small ${sources})
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/verilated/${block}_slow.cpp PROPERTIES
                              COMPILE_OPTIONS -O0)
endfunction()

function(bh_join_sources block name)
  set_source_files_properties(${ARGN} PROPERTIES HEADER_FILE_ONLY ON)
  list(TRANSFORM ARGN REPLACE ".*/(.*)" "#include \"${block}/\\1\"\n" OUTPUT_VARIABLE includes)
  string(JOIN "" includes ${includes})
  set(joined ${CMAKE_CURRENT_BINARY_DIR}/verilated/${block}_${name}.cpp)
  file(CONFIGURE OUTPUT ${joined} CONTENT "${includes}")
  target_sources(bh_verilated PRIVATE ${joined})
endfunction()

# One target for all blocks, because each target compiles Verilator's runtime again.
add_library(bh_verilated STATIC rtl/bh_messages.cpp)
foreach(block tile bus_stage crossbar level_control upper_control)
  set(top ${rtl_sources})
  list(FILTER top INCLUDE REGEX "/bh_${block}\\.sv$")
  verilate(bh_verilated
    SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/rtl/registers.vlt ${BH_GENERATED}/bh_spec.sv ${rtl_packages} ${top}
    INCLUDE_DIRS ${rtl_folders}
    TOP_MODULE bh_${block} PREFIX Vbh_${block}
    DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/verilated/${block}
    TRACE_FST OPT_SLOW -O0
    VERILATOR_ARGS --assert --flatten -O3 --x-initial 0 --x-assign 0 --timescale 1ns/1ns
                   --trace-structs --trace-max-array 64 --no-trace-params --output-split 0)
  bh_join_small_sources(${block})
endforeach()
set_source_files_properties(${VERILATOR_ROOT}/include/verilated.cpp PROPERTIES
  COMPILE_DEFINITIONS "VL_PRINTF=bh::PrintForVerilator;VL_USER_FATAL"
  COMPILE_OPTIONS "-include;${CMAKE_CURRENT_SOURCE_DIR}/rtl/bh_messages.h")
if(BANYAN_SANITIZE MATCHES undefined) # Verilator's tracing keeps words at odd addresses.
  get_target_property(tracing bh_verilated SOURCES)
  list(FILTER tracing INCLUDE REGEX "(_small|verilated_fst_c)\\.cpp$")
  set_source_files_properties(${tracing} PROPERTIES COMPILE_FLAGS -fno-sanitize=alignment)
  set_source_files_properties(${VERILATOR_ROOT}/include/verilated_fst_c.cpp PROPERTIES
    COMPILE_FLAGS -fno-sanitize=alignment,shift-base) # It also shifts negative numbers.
endif()
if(EXISTS ${VERILATOR_ROOT}/include/fstcpp)
  set_source_files_properties(${VERILATOR_ROOT}/include/verilated_fst_c.cpp PROPERTIES
    COMPILE_OPTIONS "-include;${CMAKE_CURRENT_SOURCE_DIR}/rtl/bh_fst_writer_checks.h")
endif()
get_target_property(verilated_includes bh_verilated INTERFACE_INCLUDE_DIRECTORIES)
set_target_properties(bh_verilated PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${verilated_includes}")
target_link_libraries(bh_verilated PUBLIC ZLIB::ZLIB Threads::Threads)
bh_add_fst_reader(bh_verilated)
bh_make_shareable(bh_verilated)

bh_component(bh_sim
  SOURCES
    bh_csim_engine.c bh_engine.c bh_inspect.c bh_journal.c bh_lockstep_engine.c
    bh_fast_forward_engine.c bh_selection.c bh_wrapper.c
    rtl/bh_harness.cpp rtl/bh_harness_assembly.cpp rtl/bh_registers.cpp rtl/bh_rtl_engine.cpp
    systemc/bh_systemc_engine.c
    wave/bh_save_file.c wave/bh_traces.c wave/bh_wave.c wave/bh_wave_file.c
  USES bh_csim bh_verilated bh_files)
target_include_directories(bh_sim SYSTEM PRIVATE ${BANYAN_FST_SOURCES})
if(verilator_VERSION VERSION_GREATER_EQUAL 5.026) # See rtl/bh_verilator_internals.h.
  set_source_files_properties(rtl/bh_rtl_engine.cpp PROPERTIES COMPILE_OPTIONS -fno-access-control)
endif()

add_subdirectory(systemc)
add_subdirectory(observe)
add_subdirectory(gdb)
