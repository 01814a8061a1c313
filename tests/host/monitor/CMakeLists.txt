include(../CommandTests.cmake)
bh_command_test(Monitor.tasks tasks_test)
bh_command_test(Monitor.programs programs_test)
bh_command_test(Monitor.random_programs random_programs_test)
