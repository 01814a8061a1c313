bh_component(bh_knowledge
  SOURCES bh_calibration.c bh_compiler.c bh_definition_reader.c bh_formula_scope.c bh_kb.c
          bh_kernel_file.c bh_primitive.c bh_primitive_reader.c bh_signature.c bh_starter.c
          bh_shares.c bh_starts_reader.c bh_table_reader.c
  USES bh_common bh_files bh_driver)
