bh_test(whole_files_test SOURCES whole_files_test.cpp USES bh_files)

# The formats are tested from Python, where their independent readers and writers are.
add_executable(convert_arrays convert_arrays.c)
target_compile_options(convert_arrays PRIVATE ${BH_WARNINGS})
target_link_libraries(convert_arrays PRIVATE bh_files)

foreach(formats npy pictures tables)
  add_test(NAME FileFormats.${formats} COMMAND ${BANYAN_PYTHON} -B -m unittest -v ${formats}_test
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(FileFormats.${formats} PROPERTIES
    ENVIRONMENT CONVERT_ARRAYS=$<TARGET_FILE:convert_arrays> TIMEOUT 600)
endforeach()
