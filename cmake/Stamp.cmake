# cmake "-DFILES=a;b" -DNAME=MACRO -DHEADER=out.h -P Stamp.cmake: one hash of the files, as a C string.

foreach(file IN LISTS FILES)
  file(SHA256 ${file} sum)
  string(SHA256 stamp "${stamp}${sum}")
endforeach()
file(WRITE ${HEADER} "#pragma once\n#define ${NAME} \"${stamp}\"\n")
