include(../CommandTests.cmake)

set(users library_user)
if(NOT BANYAN_SANITIZE) # A sanitizer brings its own malloc.
  list(APPEND users short_of_memory)
endif()
foreach(user IN LISTS users)
  add_executable(${user} ${user}.c)
  target_compile_options(${user} PRIVATE ${BH_WARNINGS} -D_GNU_SOURCE)
  target_link_libraries(${user} PRIVATE banyan::banyan Threads::Threads m)
endforeach()

# Says which of the components' objects the library holds.
target_link_options(banyan PRIVATE LINKER:-Map=${PROJECT_BINARY_DIR}/tests/libbanyan.map)

bh_command_test(Library.use library_test)
