# What cmake --install and CPack give. The wheel is in python/.
include(CMakePackageConfigHelpers)

install(TARGETS throng)
install(TARGETS throng_shared throng_static EXPORT Throng)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/engine/include/throng TYPE INCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/scenarios
        DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/throng)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE
        DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/throng)
install(FILES completion.bash RENAME throng
        DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Throng)
install(EXPORT Throng NAMESPACE Throng:: FILE ThrongConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(ThrongConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ThrongConfigVersion.cmake DESTINATION ${package_folder})

# Relative to the file, since the prefix can be chosen as late as the install. A linker takes the
# shared library for -lthrong, so the static one has a file of its own.
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN throng_needs " " needs)
function(add_pkg_config name libs private)
  configure_file(throng.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
add_pkg_config(throng -lthrong "${needs}")
add_pkg_config(throng-static "-l:libthrong.a ${needs}" "")

# It is written from the command's help, so the command must run here.
if(NOT CMAKE_CROSSCOMPILING)
  set(writer ${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake)
  add_custom_command(
    OUTPUT throng.1
    COMMAND ${CMAKE_COMMAND} -DTHRONG=$<TARGET_FILE:throng> -DVERSION=${PROJECT_VERSION}
            "-DDESCRIPTION=${PROJECT_DESCRIPTION}" -DTEMPLATE=${CMAKE_CURRENT_SOURCE_DIR}/throng.1.in
            -P ${writer}
    DEPENDS throng throng.1.in ${writer}
    VERBATIM)
  add_custom_target(throng_manual ALL DEPENDS throng.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/throng.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME throng)
set(CPACK_PACKAGE_CONTACT "The Throng developers")
set(CPACK_PACKAGE_DESCRIPTION
    "Simulates, compares and benchmarks avoidance algorithms and a kinodynamic\nplanner, on SIMD CPUs and OpenCL devices. This package has the command, the\nC library and its headers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)

# What is loaded or started at run time, which dpkg-shlibdeps cannot see.
set(depends "")
set(recommends "")
if(PLPLOT_FOUND)
  list(APPEND depends plplot-driver-cairo fonts-dejavu-core)
  list(APPEND recommends ffmpeg)
endif()
if(OpenCL_FOUND)
  list(APPEND recommends "pocl-opencl-icd | opencl-icd")
endif()
if(MPI_C_FOUND)
  list(APPEND recommends openmpi-bin)
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN recommends ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
# For linking the static library.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libjansson-dev, libcsv-dev, libyaml-dev, libassimp-dev, ocl-icd-opencl-dev")
include(CPack)
