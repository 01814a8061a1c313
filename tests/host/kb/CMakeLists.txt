include(../CommandTests.cmake)
bh_command_test(KnowledgeBase.commands kb_test)
