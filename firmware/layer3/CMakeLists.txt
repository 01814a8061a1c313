set(BH_LAYER3 ${PROJECT_BINARY_DIR}/share/banyan/layer3.elf CACHE INTERNAL "")

foreach(source start.S main.c upper_cp.c level_cp.c threads.c context.c task.c partition_task.c
               serial_task.c)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${source}.o)
  bh_riscv_object(${object} ${source} -O2 -g -fno-strict-aliasing)
  list(APPEND objects ${object})
endforeach()

add_custom_command(
  OUTPUT ${BH_LAYER3}
  COMMAND ${BH_RISCV_GCC} -E -P -x assembler-with-cpp -I${BH_GENERATED}
          ${CMAKE_CURRENT_SOURCE_DIR}/layer3.ld -o layer3.ld
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/share/banyan
  COMMAND ${BH_RISCV_GCC} ${BH_RISCV_TARGET} -nostartfiles -Tlayer3.ld ${objects} -o ${BH_LAYER3}
  DEPENDS ${objects} layer3.ld
  VERBATIM)
add_custom_target(bh_layer3 ALL DEPENDS ${BH_LAYER3})
