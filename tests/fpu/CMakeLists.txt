pkg_check_modules(UNICORN REQUIRED IMPORTED_TARGET unicorn)

set(rtl ${PROJECT_SOURCE_DIR}/rtl/core)
add_library(bh_fpu_rtl STATIC)
verilate(bh_fpu_rtl PREFIX Vbh_fpu OPT_FAST -O1 VERILATOR_ARGS -Wall
         SOURCES ${rtl}/bh_fpu_math.sv ${rtl}/bh_fpu_order.sv ${rtl}/bh_fpu.sv)
get_target_property(rtl_headers bh_fpu_rtl INTERFACE_INCLUDE_DIRECTORIES)
set_target_properties(bh_fpu_rtl PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${rtl_headers}")

bh_test(fpu_test SOURCES fpu_test.cpp USES bh_fpu bh_fpu_rtl PkgConfig::UNICORN)
