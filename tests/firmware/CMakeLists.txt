bh_test(firmware_test SOURCES layer3_test.cpp partitions_test.cpp USES bh_test_simulation)
