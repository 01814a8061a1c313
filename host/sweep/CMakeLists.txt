# Sweeps start processes and print, so they are part of the program and not of the library. SQLite
# and Open MPI are not linked but loaded on first use, so only their headers are needed here.
find_package(SQLite3 REQUIRED)
option(BANYAN_MPI "Let sweeps run under mpirun, if Open MPI is installed" ON)
if(BANYAN_MPI)
  pkg_check_modules(OPEN_MPI QUIET ompi-c)
endif()

add_library(bh_sweep OBJECT
  bh_fingerprint.c bh_outcome.c bh_points.c bh_pool.c bh_setting.c bh_sqlite.c bh_sweep.c
  bh_sweep_database.c bh_sweep_grid.c bh_sweep_grid_check.c bh_sweep_results.c bh_workforce.c)
target_compile_options(bh_sweep PRIVATE ${BH_WARNINGS} "$<$<CONFIG:Release>:${BH_RELATIVE_PATHS}>")
target_include_directories(bh_sweep SYSTEM PRIVATE ${SQLite3_INCLUDE_DIRS})
target_link_libraries(bh_sweep PRIVATE bh_settings PkgConfig::JANSSON ${CMAKE_DL_LIBS})
target_link_libraries(banyan_program PRIVATE bh_sweep)

if(BANYAN_MPI AND OPEN_MPI_FOUND)
  list(GET OPEN_MPI_LINK_LIBRARIES 0 mpi_link)
  file(REAL_PATH ${mpi_link} mpi_file)
  string(REGEX MATCH "libmpi\\.so\\.[0-9]+" mpi_soname ${mpi_file})
  target_sources(bh_sweep PRIVATE bh_ranks.c)
  target_include_directories(bh_sweep SYSTEM PRIVATE ${OPEN_MPI_INCLUDE_DIRS})
  set_source_files_properties(bh_ranks.c PROPERTIES
                              COMPILE_DEFINITIONS BH_LIBMPI_SONAME="${mpi_soname}")
else()
  target_sources(bh_sweep PRIVATE bh_no_ranks.c)
endif()
