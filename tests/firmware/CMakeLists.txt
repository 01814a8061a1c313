bh_test(firmware_test SOURCES layer3_test.cpp partitions_test.cpp USES bh_test_simulation)

include(../host/CommandTests.cmake)
bh_command_test(Firmware.messages messages_test)
