# The targets with libFuzzer, AddressSanitizer and UBSan. A project of its own, because it needs
# Clang and none of the simulators. It is built inside the ordinary build's folder, where it finds
# the generated headers and the knowledge base.
cmake_minimum_required(VERSION 3.25)
project(banyan_fuzzers LANGUAGES C)

file(REAL_PATH ../../.. root)
set(CMAKE_C_STANDARD 11)
include_directories(${root} ${PROJECT_BINARY_DIR}/../generated)
add_compile_definitions(_GNU_SOURCE BH_FUZZING)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -fno-omit-frame-pointer ${sanitizers})
add_link_options(${sanitizers})

# bh_parser(name PATTERN...): sources by their path from the root.
function(bh_parser name)
  list(TRANSFORM ARGN PREPEND ${root}/)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} STATIC ${sources})
endfunction()

set(formats host/files/formats)
bh_parser(files base/bh_status.c host/files/bh_array.c host/files/bh_input_file.c)
bh_parser(formats tests/fuzz/round_trip.c ${formats}/bh_csv*.c ${formats}/bh_matrix_market.c
          ${formats}/bh_n*.c ${formats}/bh_samples.c ${formats}/bh_text_span.c)
bh_parser(common host/common/bh_arena.c host/common/bh_formula*.c host/common/bh_names.c
          host/common/bh_number.c host/common/bh_source.c)
bh_parser(packets sim/gdb/bh_gdb_packet.c)
bh_parser(logs host/sched/replay/bh_swf.c)
bh_parser(language host/language/*.c host/kb/*.c host/common/bh_file_path.c host/common/bh_home.c
          host/common/bh_process.c
          host/common/bh_yaml.c host/driver/bh_code.c sim/observe/bh_binary.c)

function(bh_fuzzer name)
  add_executable(${name} ../${name}_fuzzer.c)
  target_link_libraries(${name} PRIVATE ${ARGN} files m)
endfunction()

bh_fuzzer(csv formats)
bh_fuzzer(formula common)
bh_fuzzer(gdb packets)
bh_fuzzer(matrix_market formats)
bh_fuzzer(netpbm formats)
bh_fuzzer(npy formats)
bh_fuzzer(program language common yaml dw elf)
bh_fuzzer(swf logs common z)
