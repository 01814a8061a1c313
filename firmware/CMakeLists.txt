add_subdirectory(runtime)
add_subdirectory(layer3)

# Debug information names sources as the checkout does. Tools look for them in share/banyan/source.
set(source ${PROJECT_BINARY_DIR}/share/banyan/source)
file(MAKE_DIRECTORY ${source})
foreach(folder IN ITEMS firmware kb)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${source}/${folder} SYMBOLIC)
endforeach()
