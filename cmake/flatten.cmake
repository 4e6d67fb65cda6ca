# Script: writes OUTPUT, which is ENTRY with its includes expanded.
# An include below ROOT is expanded where it first appears; any other is left for the compiler.
# So what the branches of an #if share must be included before it.
cmake_minimum_required(VERSION 4.4)

file(READ ${ROOT}/${ENTRY} text)
# The lane headers are alternatives, so what they share must come before all of them.
string(PREPEND text "#include \"kernels/lanes/dialect.h\"\n")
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

file(WRITE ${OUTPUT} "${text}")
