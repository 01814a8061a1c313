include(../host/CommandTests.cmake)
find_program(BH_YOSYS yosys REQUIRED)
find_program(BH_Z3 z3 REQUIRED)

foreach(part Router Link Bus)
  bh_command_test(Proofs.${part} proofs_test.${part})
  set_property(TEST Proofs.${part} APPEND
               PROPERTY ENVIRONMENT BANYAN_SPEC=${BH_GENERATED}/bh_spec.sv)
endforeach()
