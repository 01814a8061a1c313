bh_component(bh_paths
  SOURCES bh_detours.c bh_mesh.c bh_path_check.c bh_path_file.c bh_paths.c
  USES bh_common)
