add_subdirectory(runtime)
add_subdirectory(layer3)
