include(../host/CommandTests.cmake)
if(BANYAN_INSTALL)
  bh_command_test(Packaging.install install_test)
endif()
