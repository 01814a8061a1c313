# Layer 3 is built in, so that the library needs no file in order to start a machine.
add_custom_command(
  OUTPUT ${BH_GENERATED}/bh_layer3_elf.h
  COMMAND ${CMAKE_COMMAND} -DFILE=${BH_LAYER3} -DNAME=bh_layer3_elf
          -DHEADER=${BH_GENERATED}/bh_layer3_elf.h -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS bh_layer3 ${BH_LAYER3}
  VERBATIM)

bh_component(bh_driver
  SOURCES bh_code.c bh_console.c bh_driver.c bh_driver_tasks.c bh_driver_wait.c bh_explain.c
          bh_hang.c bh_heap.c bh_oversight.c bh_path_loader.c ${BH_GENERATED}/bh_layer3_elf.h
  USES bh_observe bh_paths)
