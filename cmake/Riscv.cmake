# Cross-compiles for the machine's cores. Plain commands rather than a second project, so that one
# build graph knows every dependency and the host's CFLAGS cannot leak in.

find_program(BH_RISCV_GCC riscv64-unknown-elf-gcc REQUIRED)

# -misa-spec=2.2 implies the CSR instructions; naming _zicsr would pick the 64-bit libraries.
set(BH_RISCV_TARGET -march=rv32imf -mabi=ilp32f -misa-spec=2.2 --specs=picolibc.specs)

# Flags by which debug information names a file as the checkout does, such as kb/sort/sort.c. Each
# folder is mapped twice, since ccache may make paths relative. GCC obeys the last flag that fits.
function(bh_riscv_source_names out)
  set(folders ${PROJECT_SOURCE_DIR}/kb ${PROJECT_SOURCE_DIR}/firmware ${BH_GENERATED} ${BH_RUNTIME}/include)
  set(names kb firmware generated firmware/include)
  set(flags "")
  foreach(folder name IN ZIP_LISTS folders names)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} OUTPUT_VARIABLE relative)
    list(APPEND flags -fdebug-prefix-map=${folder}=${name} -fdebug-prefix-map=${relative}=${name})
  endforeach()
  set(${out} ${flags} -fdebug-prefix-map=${CMAKE_CURRENT_BINARY_DIR}=. PARENT_SCOPE)
endfunction()

# bh_riscv_object(file.o file.c flag...)
function(bh_riscv_object object source)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(GET object PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  bh_riscv_source_names(source_names)
  add_custom_command(
    OUTPUT ${object}
    COMMAND ${BH_RISCV_GCC} ${BH_RISCV_TARGET} ${BH_WARNINGS} ${source_names} -I${BH_GENERATED} ${ARGN}
            -MD -MF ${object}.d -c ${source} -o ${object}
    DEPENDS ${source}
    DEPFILE ${object}.d
    VERBATIM)
endfunction()
