# Finds Verilator, and GTKWave's library for reading the waveforms that it writes.

set(BANYAN_VERILATOR "" CACHE PATH "Where a Verilator is installed, to use instead of the system's")
if(DEFINED BH_CONFIGURED_VERILATOR AND NOT BH_CONFIGURED_VERILATOR STREQUAL BANYAN_VERILATOR)
  message(FATAL_ERROR "This folder was built with another Verilator. "
                      "Use a new one for BANYAN_VERILATOR=${BANYAN_VERILATOR}.")
endif()
if(BANYAN_VERILATOR)
  set(VERILATOR_ROOT ${BANYAN_VERILATOR}/share/verilator CACHE PATH "" FORCE)
  if(NOT EXISTS ${VERILATOR_ROOT}/verilator-config.cmake)
    unset(VERILATOR_ROOT CACHE)
    message(FATAL_ERROR "BANYAN_VERILATOR=${BANYAN_VERILATOR} has no share/verilator in it. "
                        "Give the folder that holds bin/verilator and share/verilator.")
  endif()
  find_package(verilator REQUIRED PATHS ${VERILATOR_ROOT} NO_DEFAULT_PATH)
else()
  find_package(verilator REQUIRED)
endif()
set(BH_CONFIGURED_VERILATOR "${BANYAN_VERILATOR}" CACHE INTERNAL "")

# Verilator 5.006 has the library in its runtime. 5.052 has a writer of its own, and no reader.
find_path(BANYAN_FST_SOURCES fstapi.c NO_DEFAULT_PATH
          PATHS ${VERILATOR_ROOT}/include/gtkwave /usr/share/verilator/include/gtkwave
          DOC "A folder with GTKWave's fstapi.c and fastlz.c")
if(NOT BANYAN_FST_SOURCES)
  message(FATAL_ERROR "This Verilator cannot read waveforms back. Install Debian's verilator "
                      "package too, or set BANYAN_FST_SOURCES to a folder with GTKWave's fstapi.c.")
endif()

# The pkg-config modules that Verilator's runtime needs besides zlib.
if(EXISTS ${VERILATOR_ROOT}/include/fstcpp)
  pkg_check_modules(LZ4 REQUIRED liblz4)
  set(BH_VERILATOR_REQUIRES liblz4)
endif()

# Gives `target`, which holds Verilator's runtime, the reader if that lacks it.
function(bh_add_fst_reader target)
  if(NOT EXISTS ${VERILATOR_ROOT}/include/gtkwave/fstapi.c)
    set(sources ${BANYAN_FST_SOURCES}/fstapi.c ${BANYAN_FST_SOURCES}/fastlz.c)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES
      COMPILE_DEFINITIONS "FST_CONFIG_INCLUDE=\"fst_config.h\"" COMPILE_OPTIONS -w)
  endif()
endfunction()
