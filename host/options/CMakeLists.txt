bh_component(bh_options SOURCES bh_option.c bh_placement_options.c bh_run_options.c USES bh_monitor bh_paths)
