# Asks dpkg which packages the built files need. CPack could, but it would miss the libraries that
# are loaded on first use, and make the optional SystemC a dependency.

# The packages that provide what these files are linked with.
function(bh_linked_packages out)
  set(folder ${CPACK_BANYAN_BINARY_DIR}/packaging/shlibdeps)
  file(WRITE ${folder}/debian/control "") # dpkg-shlibdeps expects a source package.
  execute_process(COMMAND dpkg-shlibdeps -O ${ARGN} WORKING_DIRECTORY ${folder}
                  OUTPUT_VARIABLE packages OUTPUT_STRIP_TRAILING_WHITESPACE
                  ERROR_VARIABLE warnings RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "dpkg-shlibdeps, from dpkg-dev, failed: ${failed}\n${warnings}")
  endif()
  string(REPLACE "shlibs:Depends=" "" packages "${packages}")
  set(${out} ${packages} PARENT_SCOPE)
endfunction()

# The package of a library that `program` loads by a name such as libtiff.so.6.
function(bh_loaded_package out program library)
  file(STRINGS ${program} soname REGEX "^${library}\\.so\\.[0-9]+$" LIMIT_COUNT 1)
  if(NOT soname)
    message(FATAL_ERROR "${program} does not load ${library}; build before you run cpack")
  endif()
  execute_process(COMMAND dpkg-query --search */${soname} OUTPUT_VARIABLE found
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" package "${found}")
  set(${out} ${package} PARENT_SCOPE)
endfunction()

set(program ${CPACK_BANYAN_BINARY_DIR}/bin/banyan)
bh_linked_packages(linked ${program} ${program}-scene ${CPACK_BANYAN_BINARY_DIR}/lib/libbanyan.so)
bh_loaded_package(tiff ${program} libtiff)
bh_loaded_package(sqlite ${program} libsqlite3)
set(for_users_kernels "gcc-riscv64-unknown-elf, picolibc-riscv64-unknown-elf")
set(for_systemc "libsystemc-dev, libdw-dev")

set(CPACK_DEBIAN_PACKAGE_DEPENDS "${linked}, ${tiff}, ${sqlite}, ${for_users_kernels}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS openmpi-bin)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, gdb-multiarch, graphviz, gtkwave, ${for_systemc}")
