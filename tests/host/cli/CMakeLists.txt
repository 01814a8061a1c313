include(../CommandTests.cmake)
bh_command_test(Commands.run run_test)
bh_command_test(Commands.bad_input bad_input_test)
bh_command_test(Commands.exec exec_test)
