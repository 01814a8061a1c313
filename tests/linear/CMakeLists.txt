include(../host/CommandTests.cmake)

bh_command_test(Eigen eigen_test)
bh_command_test(Linear.elimination elimination_test)
bh_command_test(Linear.matching matching_test)
bh_command_test(Linear.tracking tracking_test)
bh_command_test(Linear.chains chains_test)
bh_command_test(EigenEfficiency eigen_efficiency_test)
