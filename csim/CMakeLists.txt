add_subdirectory(core)

# The vector unit is built twice from one source; the twin picks one at run time.
set(vector_units bh_vector_portable)
bh_component(bh_vector_portable SOURCES tuned/bh_vector.c)
target_compile_options(bh_vector_portable PRIVATE -Wno-psabi)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  list(APPEND vector_units bh_vector_avx2)
  bh_component(bh_vector_avx2 SOURCES tuned/bh_vector.c tuned/bh_vector_float.c USES bh_fpu)
  # Fusing a multiply with an add that the source keeps apart would change results.
  target_compile_options(bh_vector_avx2 PRIVATE -mavx2 -mfma -mbmi -mbmi2 -ffp-contract=off)
endif()

bh_component(bh_csim
  SOURCES
    bh_machine.c bh_state.c bh_twin.c
    bus/bh_bus.c bus/bh_bus_stage.c bus/bh_crossbar.c
    control/bh_context.c control/bh_cp.c control/bh_dma.c control/bh_level_control.c
    control/bh_mailbox.c control/bh_sequencer.c control/bh_upper_control.c
    core/bh_core.c core/bh_csr.c core/bh_isa.c core/bh_pe.c
    net/bh_link.c net/bh_router.c
    tuned/bh_ahead.c tuned/bh_backlog.c tuned/bh_claims.c tuned/bh_crew.c tuned/bh_dma_leap.c
    tuned/bh_lane.c tuned/bh_lone_lane.c tuned/bh_mimd_leap.c tuned/bh_partition.c tuned/bh_scout.c
    tuned/bh_scouts.c tuned/bh_simd_leap.c tuned/bh_tuned.c tuned/bh_undo.c
  USES bh_base bh_fpu ${vector_units})

# Updating two neighbouring fields as one vector stalls the next read of either.
foreach(target bh_csim ${vector_units})
  target_compile_options(${target} PRIVATE -fno-tree-slp-vectorize)
endforeach()
