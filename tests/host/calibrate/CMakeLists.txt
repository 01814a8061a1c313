bh_test(calibrate_test SOURCES calibrate_test.cpp USES bh_calibrate PkgConfig::JANSSON)
add_dependencies(calibrate_test banyan_program)
