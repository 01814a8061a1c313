# Generates bh_spec.h and bh_spec.sv while configuring, because Verilator also runs then.

file(GLOB spec_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/spec/*.yaml ${PROJECT_SOURCE_DIR}/spec/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${spec_files})

set(BH_GENERATED ${PROJECT_BINARY_DIR}/generated)
set(generate ${BANYAN_PYTHON} ${PROJECT_SOURCE_DIR}/spec/generate.py ${BH_GENERATED}
             --max-spread ${BANYAN_MAX_SPREAD})
execute_process(COMMAND ${generate} COMMAND_ERROR_IS_FATAL ANY)

# After an edit, the build runs Verilator before it configures again, so it needs a rule too.
add_custom_command(OUTPUT ${BH_GENERATED}/bh_spec.sv COMMAND ${generate} DEPENDS ${spec_files} VERBATIM)
add_custom_target(bh_spec DEPENDS ${BH_GENERATED}/bh_spec.sv)
