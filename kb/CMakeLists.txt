# Every folder here with a primitive.yaml is a primitive. Its entry says which kernels to compile.

set(BH_KB ${PROJECT_BINARY_DIR}/share/banyan/kb CACHE INTERNAL "")

file(GLOB entries CONFIGURE_DEPENDS */primitive.yaml)
file(GLOB texts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.yaml */*.yaml */*.ban)
foreach(text IN LISTS texts)
  configure_file(${text} ${BH_KB}/${text} COPYONLY)
endforeach()

execute_process(COMMAND ${BANYAN_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/list_kernels.py ${entries}
                OUTPUT_VARIABLE kernels COMMAND_ERROR_IS_FATAL ANY)

bh_riscv_source_names(source_names)
add_custom_target(bh_kb ALL)
foreach(kernel IN LISTS kernels)
  string(REPLACE "/" ";" parts ${kernel})
  list(POP_FRONT parts folder stem network type)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${stem}.c)
  set(elf ${BH_KB}/${folder}/${stem}-${network}-${type}.elf)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${folder}-${stem}-${network}-${type}.o)
  # Two steps, so that ccache serves the first, and a changed runtime repeats only the second.
  add_custom_command(
    OUTPUT ${object}
    COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${BH_RISCV_GCC} @${BH_RUNTIME}/kernel.flags
            -I${BH_RUNTIME}/include ${BH_WARNINGS} ${source_names}
            -DBH_TYPE=${type} -DBH_NETWORK=${network} -MD -MF ${object}.d -c ${source} -o ${object}
    DEPENDS ${source} ${BH_RUNTIME}/kernel.flags
    DEPFILE ${object}.d
    VERBATIM)
  add_custom_command(
    OUTPUT ${elf}
    COMMAND ${BH_RISCV_GCC} @${BH_RUNTIME}/kernel.flags -L${BH_RUNTIME} ${object} -o ${elf}
    DEPENDS ${object} ${BH_RUNTIME}/libbh_runtime.a ${BH_RUNTIME}/banyan.ld
    VERBATIM)
  target_sources(bh_kb PRIVATE ${elf})
endforeach()
add_dependencies(bh_kb bh_runtime)
