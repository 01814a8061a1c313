add_executable(convert_arrays convert.c)
target_compile_options(convert_arrays PRIVATE ${BH_WARNINGS})
target_link_libraries(convert_arrays PRIVATE bh_files)
