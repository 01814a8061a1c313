bh_test(topo_test SOURCES topo_test.cpp USES bh_topo PkgConfig::JANSSON)
add_dependencies(topo_test banyan_program)

include(../CommandTests.cmake)
bh_command_test(Topo.embeddings embeddings_test)
