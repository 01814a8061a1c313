pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)

bh_component(bh_report
  SOURCES bh_choice.c bh_choice_log.c bh_json_values.c bh_report.c bh_tuning_output.c bh_report_arrays.c bh_report_links.c
  USES bh_options bh_traffic PkgConfig::JANSSON)
