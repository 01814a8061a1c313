# bh_command_test(Suite module): Python tests of the program as users run it, judged by SciPy.
function(bh_command_test suite module)
  add_test(NAME ${suite} COMMAND ${BANYAN_PYTHON} -B -m unittest -v ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${suite} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "BANYAN=$<TARGET_FILE:banyan_program>;PYTHONPATH=${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
endfunction()
