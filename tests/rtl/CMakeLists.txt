file(STRINGS ${PROJECT_SOURCE_DIR}/rtl/sources.f rtl_sources)
list(TRANSFORM rtl_sources PREPEND ${PROJECT_SOURCE_DIR}/rtl/)
list(PREPEND rtl_sources ${BH_GENERATED}/bh_spec.sv)

# The structural top, as BH(h,k,2). Not by verilate(), which would compile Verilator's runtime again
# and run while configuring.
set(h 2)
set(k 1)
set(errors 268435456) # One link transfer in 16 is damaged.
set(registers ${PROJECT_SOURCE_DIR}/sim/rtl/registers.vlt)
set(top ${CMAKE_CURRENT_BINARY_DIR}/top)
add_custom_command(
  OUTPUT ${top}/all.cc
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${top}
  COMMAND ${VERILATOR_BIN} --cc --Mdir ${top} --top-module bh_machine -GH=${h} -GK=${k}
          -GErrorThreshold=${errors} -GErrorSeed=7
          "-GFramesPerInstruction=88'h0201" "-GPeMemoryKib=88'h1440" # As in machine_test.cpp.
          --x-initial 0 --x-assign 0 --timescale 1ns/1ns --output-split 0
          ${registers} ${rtl_sources}
  COMMAND sh -c "cd \"$0\" && cat *.cpp > all.cc" ${top}
  DEPENDS ${rtl_sources} ${registers}
  VERBATIM)
add_library(bh_test_top STATIC ${top}/all.cc)
target_include_directories(bh_test_top SYSTEM PUBLIC ${top})
target_link_libraries(bh_test_top PUBLIC bh_verilated)

bh_test(rtl_test SOURCES corners_test.cpp machine_test.cpp USES bh_test_top bh_test_simulation)
target_compile_definitions(rtl_test PRIVATE MACHINE_H=${h} MACHINE_K=${k} MACHINE_ERRORS=${errors})

# Every warning is an error, because Yosys only warns where it misreads a struct.
find_program(BH_YOSYS yosys REQUIRED)
add_test(NAME Yosys.ElaboratesTheMachineWithNoLatchAndNoWarning
         COMMAND ${BH_YOSYS} -q -e ".*" -f "verilog -sv -defer"
                 -s ${CMAKE_CURRENT_SOURCE_DIR}/elaborate.ys ${rtl_sources})
set_tests_properties(Yosys.ElaboratesTheMachineWithNoLatchAndNoWarning PROPERTIES TIMEOUT 600
                     COST 60) # Long, so it starts first.
