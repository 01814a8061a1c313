include(../host/CommandTests.cmake)
bh_command_test(Vision.primitives primitives_test)
bh_command_test(Vision.scene scene_test)
bh_command_test(Vision.recognise recognise_test)
