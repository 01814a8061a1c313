# Generates bh_spec.h and bh_spec.sv while configuring, because Verilator also runs then.

file(GLOB spec_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/spec/*.yaml ${PROJECT_SOURCE_DIR}/spec/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${spec_files})

set(BH_GENERATED ${PROJECT_BINARY_DIR}/generated)
execute_process(
  COMMAND ${BANYAN_PYTHON} ${PROJECT_SOURCE_DIR}/spec/generate.py ${BH_GENERATED}
          --max-spread ${BANYAN_MAX_SPREAD}
  COMMAND_ERROR_IS_FATAL ANY)
