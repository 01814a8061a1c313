bh_component(bh_traffic
  SOURCES bh_latencies.c bh_link_meters.c bh_packet_ledger.c bh_pattern.c bh_send_log.c bh_sources.c
          bh_traffic.c
  USES bh_driver bh_paths)
