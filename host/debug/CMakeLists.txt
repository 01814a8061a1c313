bh_component(bh_debug
  SOURCES bh_callgrind.c bh_disassemble.c bh_firmware_guard.c bh_packet_log.c bh_profile.c
          bh_race_check.c bh_trace.c
  USES bh_common bh_gdb)
