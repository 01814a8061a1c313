bh_test(scheduler_test SOURCES scheduler_test.cpp USES bh_sched)

bh_test(sched_command_test SOURCES sched_command_test.cpp USES PkgConfig::JANSSON ZLIB::ZLIB)
add_dependencies(sched_command_test banyan_program)

bh_test(plan_test SOURCES plan_test.cpp USES PkgConfig::JANSSON)
add_dependencies(plan_test banyan_program)
