# Script: writes OUTPUT, a C file that holds ENTRY with its includes expanded, as the string NAME.
# An include below ROOT is expanded where it first appears; any other is left for the compiler.
# So what the branches of an #if share must be included before it.
cmake_minimum_required(VERSION 3.18)

file(READ ${ROOT}/${ENTRY} text)
# The lane headers are alternatives, so what they share must come before all of them.
if(ENTRY MATCHES "\\.cl$")
  set(text "#include \"kernels/lanes/dialect.h\"\n${text}")
endif()
while(text MATCHES "#include \"(kernels/[^\"]+)\"\n")
  set(line "${CMAKE_MATCH_0}")
  file(READ ${ROOT}/${CMAKE_MATCH_1} header)
  if(line IN_LIST expanded)
    set(header "")
  endif()
  list(APPEND expanded "${line}")
  string(FIND "${text}" "${line}" start)
  string(LENGTH "${line}" length)
  math(EXPR end "${start} + ${length}")
  string(SUBSTRING "${text}" 0 ${start} before)
  string(SUBSTRING "${text}" ${end} -1 after)
  set(text "${before}${header}${after}")
endwhile()

string(HEX "${text}" hex)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
file(WRITE ${OUTPUT} "const char ${NAME}[] = {${bytes}0};\n")
