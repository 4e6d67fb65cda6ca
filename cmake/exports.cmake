# Script: writes OUTPUT, the functions that the files HEADERS name, one a line.
cmake_minimum_required(VERSION 4.4)

foreach(header ${HEADERS})
  file(READ ${header} text)
  string(REGEX MATCHALL "throng_[a-z0-9_]+\\(" found "${text}")
  list(APPEND names ${found})
endforeach()
list(REMOVE_DUPLICATES names)
string(REGEX REPLACE "\\(;?" "\n" lines "${names}")
file(WRITE ${OUTPUT} "${lines}")
