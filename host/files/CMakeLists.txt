find_package(PNG REQUIRED GLOBAL)

bh_component(bh_files
  SOURCES bh_array.c bh_array_file.c bh_input_file.c bh_output_file.c bh_output_place.c bh_pixels.c
          formats/bh_npy.c formats/bh_png.c formats/bh_samples.c
  USES bh_base PNG::PNG m)
