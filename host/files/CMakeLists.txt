find_package(PNG REQUIRED GLOBAL)
find_package(JPEG REQUIRED GLOBAL)
find_package(TIFF 4.5 REQUIRED)

bh_component(bh_files
  SOURCES bh_array.c bh_array_file.c bh_input_file.c bh_output_file.c bh_output_place.c bh_pixels.c
          bh_thumbnail.c
          formats/bh_csv.c formats/bh_csv_rows.c formats/bh_jpeg.c formats/bh_libtiff.c
          formats/bh_matrix_market.c formats/bh_netpbm.c formats/bh_npy.c formats/bh_numeral.c
          formats/bh_png.c formats/bh_samples.c formats/bh_text_span.c formats/bh_tiff.c
  USES bh_base PNG::PNG JPEG::JPEG m ${CMAKE_DL_LIBS})

# libtiff is not linked but loaded on first use, by the name that the linker would have recorded.
file(REAL_PATH ${TIFF_LIBRARY_RELEASE} tiff_file)
string(REGEX MATCH "libtiff\\.so\\.[0-9]+" tiff_soname ${tiff_file})
target_include_directories(bh_files SYSTEM PRIVATE ${TIFF_INCLUDE_DIRS})
target_compile_definitions(bh_files PRIVATE BH_LIBTIFF_SONAME="${tiff_soname}")
