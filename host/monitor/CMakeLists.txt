bh_component(bh_monitor
  SOURCES bh_batch.c bh_branches.c
          bh_candidates.c bh_commission.c bh_cost.c bh_cp_cost.c bh_dealing.c
          bh_dealt_transfers.c bh_dependence.c bh_dispatch.c bh_errands.c bh_fetch.c bh_fit.c
          bh_fit_search.c bh_launch.c bh_level_times.c bh_lists.c bh_local_memory.c bh_menu.c
          bh_misfit.c bh_monitor.c bh_moves.c bh_outlook.c bh_parallelism.c bh_passes.c bh_plan.c
          bh_planner.c bh_redistribution.c bh_residency.c bh_subtask_fit.c bh_task_graph.c
          bh_transfers.c bh_tuned_candidates.c
  USES bh_language bh_sched bh_driver)
