pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)

bh_component(bh_common
  SOURCES bh_arena.c bh_file_path.c bh_formula.c bh_formula_parser.c bh_home.c bh_machine_file.c
          bh_names.c bh_network_settings.c bh_number.c bh_process.c bh_source.c bh_yaml.c
  USES bh_base bh_files PkgConfig::YAML m)
