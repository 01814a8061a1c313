bh_component(bh_files
  SOURCES bh_array.c bh_input_file.c bh_output_file.c bh_output_place.c
  USES bh_base m)
