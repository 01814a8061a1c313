pkg_check_modules(UNICORN REQUIRED IMPORTED_TARGET unicorn)

add_library(bh_test_simulation STATIC random_program.cpp simulation.cpp)
target_compile_options(bh_test_simulation PRIVATE ${BH_WARNINGS} -Wno-missing-field-initializers)
target_link_libraries(bh_test_simulation PUBLIC bh_driver bh_test_support)
add_dependencies(bh_test_simulation bh_runtime)

bh_test(sim_test SOURCES core_test.cpp lockstep_test.cpp other_firmware_test.cpp wave_test.cpp
        USES bh_test_simulation PkgConfig::UNICORN)
add_dependencies(sim_test banyan_program)
