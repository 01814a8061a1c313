add_executable(banyan_scene main.c bh_family.c bh_picture.c bh_scene.c bh_scene_files.c)
set_target_properties(banyan_scene PROPERTIES OUTPUT_NAME banyan-scene)
target_compile_options(banyan_scene PRIVATE ${BH_WARNINGS} ${BH_RELATIVE_PATHS})
target_link_libraries(banyan_scene PRIVATE bh_common bh_files m)
