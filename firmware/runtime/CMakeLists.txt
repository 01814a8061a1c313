# All that compiling for the cores needs, gathered in one folder: headers, library, linker script,
# and GCC's flags as response files, so that the build and `banyan cc` cannot drift apart.

set(BH_RUNTIME ${PROJECT_BINARY_DIR}/share/banyan/runtime CACHE INTERNAL "")
find_program(BH_RISCV_AR riscv64-unknown-elf-ar REQUIRED)

# Reordered or duplicated blocks would keep SIMD lanes that part from meeting again.
set(code_flags -O2 -g -fno-reorder-blocks -fno-thread-jumps -ffunction-sections -fdata-sections)
# Kernels look at one memory as words and as elements, and their loops beat the small memcpy.
set(kernel_flags -fno-strict-aliasing -fno-math-errno -fno-tree-loop-distribute-patterns)

string(JOIN "\n" program ${BH_RISCV_TARGET} ${code_flags} -nostdlib -Tbanyan.ld)
string(JOIN "\n" kernel ${program} ${kernel_flags} -Wl,--entry=bh_start_kernel)
file(CONFIGURE OUTPUT ${BH_RUNTIME}/program.flags CONTENT "${program}\n")
file(CONFIGURE OUTPUT ${BH_RUNTIME}/kernel.flags CONTENT "${kernel}\n")
configure_file(banyan.ld ${BH_RUNTIME}/banyan.ld COPYONLY)

file(GLOB headers CONFIGURE_DEPENDS ../include/*.h)
foreach(header IN LISTS headers ITEMS ${BH_GENERATED}/bh_spec.h)
  cmake_path(GET header FILENAME name)
  configure_file(${header} ${BH_RUNTIME}/include/${name} COPYONLY)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.c *.S)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  bh_riscv_object(${object} ${source} ${code_flags} ${kernel_flags} -I${BH_RUNTIME}/include)
  list(APPEND objects ${object})
endforeach()

add_custom_command(
  OUTPUT ${BH_RUNTIME}/libbh_runtime.a
  COMMAND ${CMAKE_COMMAND} -E rm -f ${BH_RUNTIME}/libbh_runtime.a
  COMMAND ${BH_RISCV_AR} rcsD ${BH_RUNTIME}/libbh_runtime.a ${objects}
  DEPENDS ${objects}
  VERBATIM)

# The one kernel that belongs to no primitive.
set(object ${CMAKE_CURRENT_BINARY_DIR}/redistribute.o)
bh_riscv_object(${object} ../redistribute/redistribute.c ${code_flags} ${kernel_flags}
                -I${BH_RUNTIME}/include)
add_custom_command(
  OUTPUT ${BH_RUNTIME}/redistribute.elf
  COMMAND ${BH_RISCV_GCC} @${BH_RUNTIME}/kernel.flags -L${BH_RUNTIME} ${object}
          -o ${BH_RUNTIME}/redistribute.elf
  DEPENDS ${object} ${BH_RUNTIME}/libbh_runtime.a ${BH_RUNTIME}/banyan.ld
  VERBATIM)
add_custom_target(bh_runtime ALL DEPENDS ${BH_RUNTIME}/libbh_runtime.a ${BH_RUNTIME}/redistribute.elf)
