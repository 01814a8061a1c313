include(../host/CommandTests.cmake)
bh_command_test(Manual.pages pages_test)
bh_command_test(Manual.tutorials tutorials_test)
set_tests_properties(Manual.pages Manual.tutorials PROPERTIES TIMEOUT 3600) # For a soak.
