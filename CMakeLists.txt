cmake_minimum_required(VERSION 3.18)
project(Throng VERSION 0.6.0 LANGUAGES C CXX
        DESCRIPTION "Collision avoidance and motion planning for large swarms")

option(THRONG_OPENCL "Build the opencl back end, if OpenCL is found" ON)
option(THRONG_MESHES "Read STL meshes, if Assimp is found" ON)
option(THRONG_HDF5 "Record trajectories in HDF5, if it is found" ON)
option(THRONG_FIGURES "Build throng report, if PLplot is found" ON)
option(THRONG_MPI "Run on several ranks, if MPI is found" ON)
option(THRONG_TESTS "Build the tests, if Criterion is found" ON)
option(THRONG_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)
option(THRONG_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
set(THRONG_REFERENCE_DIR "" CACHE PATH "Reference answers for the tests; without it those are skipped")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
# Otherwise CMake pads the search path with an empty entry, which means the working folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

# As part of another project, it installs nothing.
string(COMPARE EQUAL ${CMAKE_SOURCE_DIR} ${PROJECT_SOURCE_DIR} is_top)
if(is_top AND SKBUILD)
  set(for_wheel TRUE)
endif()

include(GNUInstallDirs)
include(cmake/dependencies.cmake)

add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wvla
                    $<$<BOOL:${THRONG_WARNINGS_AS_ERRORS}>:-Werror>)
if(THRONG_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

# For all code but the peers' drivers. A fused multiply-add would change the bits between back ends.
add_library(throng_settings INTERFACE)
target_include_directories(throng_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(throng_settings INTERFACE _GNU_SOURCE)
target_compile_options(throng_settings INTERFACE -ffp-contract=off -fno-math-errno -fno-trapping-math)

# Compiles a file into a target, as the string `name`. More arguments are what it includes.
function(embed target name file)
  set(embedded ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  set(embedder ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(
    OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DENTRY=${file} -DNAME=${name}
            -DOUTPUT=${embedded} -P ${embedder}
    DEPENDS ${PROJECT_SOURCE_DIR}/${file} ${ARGN} ${embedder}
    VERBATIM)
  target_sources(${target} PRIVATE ${embedded})
endfunction()

add_subdirectory(engine)
add_subdirectory(bench)
if(for_wheel)
  add_subdirectory(python)
elseif(is_top AND NOT THRONG_SANITIZE)
  add_subdirectory(packaging)
endif()
add_executable(throng-loop python/benchmark/loop.c)
target_link_libraries(throng-loop PRIVATE Throng::throng_static throng_settings)
add_executable(throng-example-boat scenarios/planning/boat.c)
target_link_libraries(throng-example-boat PRIVATE Throng::throng m)
add_executable(throng-example-cautious scenarios/custom/cautious.c)
target_link_libraries(throng-example-cautious PRIVATE Throng::throng m)
if(THRONG_TESTS AND CRITERION_FOUND)
  enable_testing()
  add_subdirectory(tests)
endif()
