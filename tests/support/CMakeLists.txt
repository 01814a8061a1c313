add_library(bh_test_support STATIC workspace.cpp)
target_compile_options(bh_test_support PRIVATE ${BH_WARNINGS})
target_link_libraries(bh_test_support PUBLIC bh_settings)
target_compile_definitions(bh_test_support PRIVATE
  BH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" BH_BINARY_DIR="${PROJECT_BINARY_DIR}"
  BH_PYTHON="${BANYAN_PYTHON}")
