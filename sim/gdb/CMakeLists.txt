bh_component(bh_gdb
  SOURCES bh_gdb.c bh_gdb_files.c bh_gdb_link.c bh_gdb_packet.c bh_gdb_requests.c bh_gdb_state.c
  USES bh_observe)
