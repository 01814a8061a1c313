bh_command_test(Traffic traffic_test)
bh_command_test(PathTables paths_test)
bh_command_test(Faults faults_test)
