# The part of the wheel that is built. Only pip comes here.
find_package(Python REQUIRED COMPONENTS Interpreter)

set(include ${PROJECT_SOURCE_DIR}/engine/include)
file(GLOB headers CONFIGURE_DEPENDS ${include}/throng/*.h)
list(JOIN throng_packages " " packages)
add_custom_command(
  OUTPUT _declarations.py
  COMMAND ${CMAKE_C_COMPILER} -E -std=c11 -I${include} ${include}/throng/throng.h -o throng.i
  COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/declare.py throng.i ${include}
          _declarations.py "${packages}" $<TARGET_FILE:throng>
  DEPENDS declare.py throng ${headers}
  VERBATIM)
add_custom_target(throng_python DEPENDS _declarations.py)
add_dependencies(throng_python throng throng_shared)

install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_declarations.py DESTINATION throng)
install(TARGETS throng throng_shared DESTINATION throng/_native)
# For the PATH, the program itself: a script would add Python's start to every run.
install(TARGETS throng DESTINATION ${SKBUILD_SCRIPTS_DIR})
