include(../CommandTests.cmake)
bh_command_test(Hardening.outputs outputs_test)
bh_command_test(Hardening.wrong_programs wrong_programs_test)
