include(../CommandTests.cmake)
bh_command_test(Debug.firmware firmware_test)
