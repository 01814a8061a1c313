find_library(BH_LIBMD NAMES libmd.a md REQUIRED) # Static, so that starting costs nothing.

add_executable(banyan_program
  main.c
  bh_calibrate_command.c
  bh_cc_command.c
  bh_debug_options.c
  bh_exec_command.c
  bh_expect.c
  bh_heap_tuning.c
  bh_invocation.c
  bh_json.c
  bh_junit.c
  bh_kb_commands.c
  bh_kb_entry.c
  bh_kernel_trigger.c
  bh_machine_inputs.c
  bh_noise_options.c
  bh_options.c
  bh_paths_command.c
  bh_plan_command.c
  bh_plan_graph.c
  bh_plan_output.c
  bh_programs.c
  bh_progress.c
  bh_report_command.c
  bh_report_file.c
  bh_rtl_options.c
  bh_run_command.c
  bh_sched_command.c
  bh_sched_output.c
  bh_simulation.c
  bh_sweep_command.c
  bh_task_table.c
  bh_task_trigger.c
  bh_timeline.c
  bh_topo_command.c
  bh_traffic_command.c
  bh_traffic_output.c
)
add_executable(banyan::program ALIAS banyan_program)
set_target_properties(banyan_program PROPERTIES OUTPUT_NAME banyan EXPORT_NAME program)
target_compile_options(banyan_program PRIVATE ${BH_WARNINGS} ${BH_RELATIVE_PATHS})
target_link_libraries(banyan_program PRIVATE
  bh_calibrate
  bh_common
  bh_debug
  bh_monitor
  bh_options
  bh_replay
  bh_report
  bh_topo
  bh_traffic
  ${BH_LIBMD}
)
add_dependencies(banyan_program bh_kb)
if(TARGET bh_systemc_bench)
  add_dependencies(banyan_program bh_systemc_bench)
endif()
