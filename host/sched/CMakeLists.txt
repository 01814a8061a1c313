bh_component(bh_sched
  SOURCES bh_allocator.c bh_policy.c bh_policy_easy.c bh_policy_paper.c bh_policy_predictive.c
          bh_queue.c bh_sched_options.c bh_scheduler.c bh_spare_slots.c bh_survey.c bh_ways.c
  USES bh_base m)

find_package(ZLIB REQUIRED GLOBAL)
bh_component(bh_replay
  SOURCES replay/bh_fragmentation.c replay/bh_replay.c replay/bh_stretch.c replay/bh_swf.c
          replay/bh_workload.c
  USES bh_common bh_files bh_sched ZLIB::ZLIB m)
