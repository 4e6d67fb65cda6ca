cmake_minimum_required(VERSION 4.4)
project(Throng VERSION 0.6.0 LANGUAGES C CXX
        DESCRIPTION "Collision avoidance and motion planning for large swarms")

set(least_GNU 16)
set(least_Clang 22)
if(CMAKE_C_COMPILER_VERSION VERSION_LESS "${least_${CMAKE_C_COMPILER_ID}}")
  message(FATAL_ERROR "Throng needs GCC ${least_GNU} or Clang ${least_Clang}, and ${CMAKE_C_COMPILER} is "
                      "version ${CMAKE_C_COMPILER_VERSION}. Name others in CC and CXX, and start with an "
                      "empty build folder.")
endif()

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
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
# Otherwise CMake pads the search path with an empty entry, which means the working folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

# As part of another project, it installs nothing.
if(PROJECT_IS_TOP_LEVEL AND SKBUILD)
  set(for_wheel TRUE)
endif()

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)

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

add_subdirectory(engine)
add_subdirectory(bench)
if(for_wheel)
  add_subdirectory(python)
elseif(PROJECT_IS_TOP_LEVEL AND NOT THRONG_SANITIZE)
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
