include(../host/CommandTests.cmake)

bh_command_test(Eigen eigen_test)
