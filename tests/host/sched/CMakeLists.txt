bh_test(scheduler_test SOURCES scheduler_test.cpp USES bh_sched)
