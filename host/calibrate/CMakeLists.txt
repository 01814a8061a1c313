bh_component(bh_calibrate
  SOURCES bh_calibrate.c bh_check.c bh_factors.c bh_formula_text.c bh_least_squares.c
          bh_regression.c bh_table_writer.c bh_trial_draw.c bh_trial_run.c
  USES bh_monitor m)
