# Cross-compiles for the machine's cores. Plain commands rather than a second project, so that one
# build graph knows every dependency and the host's CFLAGS cannot leak in.

find_program(BH_RISCV_GCC riscv64-unknown-elf-gcc REQUIRED)

# -misa-spec=2.2 implies the CSR instructions; naming _zicsr would pick the 64-bit libraries.
set(BH_RISCV_TARGET -march=rv32imf -mabi=ilp32f -misa-spec=2.2 --specs=picolibc.specs)

# bh_riscv_object(file.o file.c flag...)
function(bh_riscv_object object source)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(GET object PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(
    OUTPUT ${object}
    COMMAND ${BH_RISCV_GCC} ${BH_RISCV_TARGET} ${BH_WARNINGS} -I${BH_GENERATED} ${ARGN}
            -MD -MF ${object}.d -c ${source} -o ${object}
    DEPENDS ${source}
    DEPFILE ${object}.d
    VERBATIM)
endfunction()
