include(../CommandTests.cmake)
bh_command_test(Debug.diagnosis diagnosis_test)
bh_command_test(Debug.firmware firmware_test)
bh_command_test(Debug.gdb gdb_test)
bh_command_test(Debug.records records_test)
bh_command_test(Debug.subtasks subtasks_test)

bh_test(debug_test SOURCES parts_test.cpp USES bh_debug bh_driver)
add_dependencies(debug_test bh_kb)
