# The benchmark's programs. scripts/bench runs them; ctest only checks that it works.

set(built ${CMAKE_CURRENT_BINARY_DIR})
set(flags @${BH_RUNTIME}/kernel.flags -I${BH_RUNTIME}/include -L${BH_RUNTIME} ${BH_WARNINGS})
set(runtime ${BH_RUNTIME}/libbh_runtime.a ${BH_RUNTIME}/kernel.flags ${BH_RUNTIME}/banyan.ld)
add_custom_target(bench ALL)
add_dependencies(bench bh_runtime banyan_program)

foreach(program run_traffic run_workload)
  add_executable(${program} ${program}.c)
  target_compile_options(${program} PRIVATE ${BH_WARNINGS})
  target_link_libraries(${program} PRIVATE bh_driver)
  add_dependencies(bench ${program})
endforeach()

# bench_compile(output source... FLAGS flag...)
function(bench_compile output)
  cmake_parse_arguments(ARG "" "" "FLAGS" ${ARGN})
  add_custom_command(
    OUTPUT ${built}/${output}
    COMMAND ${BH_RISCV_GCC} ${ARG_UNPARSED_ARGUMENTS} ${ARG_FLAGS} -o ${built}/${output}
    DEPENDS ${ARG_UNPARSED_ARGUMENTS} workloads/workload.h ${runtime}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  target_sources(bench PRIVATE ${built}/${output})
endfunction()

# bench_workload(name source flag...)
function(bench_workload name source)
  bench_compile(${name}.o workloads/${source}.c FLAGS -c ${flags} ${ARGN})
  bench_compile(${name}.elf workloads/on_pe.c ${built}/${name}.o FLAGS ${flags})
endfunction()

bench_workload(integer_convolution convolution -DPIXEL=uint8_t -DSUM=int32_t)
bench_workload(float_convolution convolution -DPIXEL=float -DSUM=float)
foreach(name exchange fill hough sorts union_find)
  bench_workload(${name} ${name})
endforeach()

# The very same object file, in a Linux program. Nothing sets gp, so the linker must not use it.
bench_compile(integer_convolution.qemu workloads/on_qemu.c ${built}/integer_convolution.o
  FLAGS -march=rv32imf -mabi=ilp32f -O2 -ffreestanding -nostdlib -Wl,--no-relax ${BH_WARNINGS})

add_test(NAME Benchmark.ChecksEveryRowAtATinySize
         COMMAND ${BANYAN_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/bench.py --tiny
                 --build ${PROJECT_BINARY_DIR})
set_tests_properties(Benchmark.ChecksEveryRowAtATinySize PROPERTIES TIMEOUT 600)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT BANYAN_SANITIZE) # QEMU cannot map their shadow.
  add_test(NAME Portability.RunsAlikeOnAProcessorWithoutAvx2
           COMMAND ${BANYAN_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/old_processor.py
                   $<TARGET_FILE:banyan_program>)
endif()

include(../host/CommandTests.cmake)
bh_command_test(UnequalLevels unequal_levels_test)
