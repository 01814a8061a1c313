pkg_check_modules(LIBDW REQUIRED IMPORTED_TARGET GLOBAL libdw libelf)

bh_component(bh_observe
  SOURCES bh_binary.c bh_cores.c bh_cycle.c bh_endless.c bh_forecast.c bh_observed_engine.c
          bh_stack_need.c bh_subtasks.c bh_whereabouts.c
  USES bh_sim PkgConfig::LIBDW)
