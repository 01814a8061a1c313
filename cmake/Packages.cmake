# cmake -DRTL=folder -DOUT=file.sv -P Packages.cmake: one file that includes the RTL's packages.

file(STRINGS ${RTL}/sources.f sources)
foreach(source IN LISTS sources)
  file(STRINGS ${RTL}/${source} is_package REGEX "^package ")
  if(is_package)
    string(APPEND includes "`include \"${source}\"\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT ${OUT} CONTENT "${includes}")
