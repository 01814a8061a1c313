# cmake -DFILE=in -DNAME=array -DHEADER=out.h -P Embed.cmake: a file's bytes as a C array.

file(READ ${FILE} digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes ${digits})
file(WRITE ${HEADER} "#pragma once\n_Alignas(8) static const unsigned char ${NAME}[] = {${bytes}};\n")
