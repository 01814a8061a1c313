include(../CommandTests.cmake)
bh_command_test(Page.contents contents_test)
bh_command_test(Page.browser page_test)
