# Builds all host code, tests too, under GCC's or Clang's sanitizers. Any finding ends the program.

set(BANYAN_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")
if(BANYAN_SANITIZE)
  set(flags -fsanitize=${BANYAN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  if(BANYAN_SANITIZE MATCHES undefined)
    list(APPEND flags -fsanitize=float-cast-overflow) # GCC leaves it out of `undefined`.
  endif()
  add_compile_options(${flags})
  add_link_options(${flags})
endif()
