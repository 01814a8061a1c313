# Each target runs on its seeds, as a test. scripts/fuzz builds them for libFuzzer, from libfuzzer/.

add_library(bh_fuzz_replay STATIC replay.c round_trip.c)
target_compile_options(bh_fuzz_replay PUBLIC ${BH_WARNINGS})
target_link_libraries(bh_fuzz_replay PUBLIC bh_files)

function(bh_fuzz_test name)
  add_executable(${name}_fuzzer ${name}_fuzzer.c)
  target_link_libraries(${name}_fuzzer PRIVATE bh_fuzz_replay ${ARGN})
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
  add_test(NAME Seeds.${name} COMMAND ${name}_fuzzer ${seeds})
  set_tests_properties(Seeds.${name} PROPERTIES TIMEOUT 600)
endfunction()

bh_fuzz_test(csv)
bh_fuzz_test(formula bh_common)
bh_fuzz_test(gdb bh_gdb)
bh_fuzz_test(matrix_market)
bh_fuzz_test(netpbm)
bh_fuzz_test(npy)
bh_fuzz_test(program bh_language)
bh_fuzz_test(swf bh_replay)
