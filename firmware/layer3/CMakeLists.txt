set(BH_LAYER3 ${PROJECT_BINARY_DIR}/share/banyan/layer3.elf CACHE INTERNAL "")

# `banyan cc --firmware` finds these flags and the linker script beside the runtime. The firmware
# leaves the f registers to serial tasks, so its printf is the one without floating point.
set(code_flags -O2 -g -fno-strict-aliasing -DPICOLIBC_INTEGER_PRINTF_SCANF)
string(JOIN "\n" flags ${BH_RISCV_TARGET} ${code_flags} -nostartfiles -Tfirmware.ld)
file(CONFIGURE OUTPUT ${BH_RUNTIME}/firmware.flags CONTENT "${flags}\n")

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.S *.c)
foreach(source IN LISTS sources)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${source}.o)
  bh_riscv_object(${object} ${source} ${code_flags} -I${PROJECT_SOURCE_DIR}/firmware/include)
  list(APPEND objects ${object})
endforeach()

add_custom_command(
  OUTPUT ${BH_LAYER3}
  COMMAND ${BH_RISCV_GCC} -E -P -x assembler-with-cpp -I${BH_GENERATED}
          ${CMAKE_CURRENT_SOURCE_DIR}/layer3.ld -o ${BH_RUNTIME}/firmware.ld
  COMMAND ${BH_RISCV_GCC} @${BH_RUNTIME}/firmware.flags -L${BH_RUNTIME} ${objects} -o ${BH_LAYER3}
  DEPENDS ${objects} layer3.ld ${BH_RUNTIME}/firmware.flags
  VERBATIM)
add_custom_target(bh_layer3 ALL DEPENDS ${BH_LAYER3})
