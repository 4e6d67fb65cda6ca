file(GLOB sources CONFIGURE_DEPENDS command/*.c compare/*.c soccer/*.c harness/*.c harness/*.cc
     output/*.c statistics/*.c)
add_executable(throng ${sources})
target_include_directories(throng SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(throng PRIVATE
  Throng::throng_static throng_settings Jansson ${CSV_LIBRARY} benchmark::benchmark OpenMP::OpenMP_C m)

function(add_part)
  file(GLOB found CONFIGURE_DEPENDS ${ARGN})
  target_sources(throng PRIVATE ${found})
endfunction()

foreach(part ranks recording sweep report player)
  include(${part}/part.cmake)
endforeach()

# Separate programs, so that no peer is ever linked into throng. They are not for installing.
function(add_peer_driver key name place)
  if(NOT OpenMP_CXX_FOUND)
    return()
  endif()
  message(STATUS "throng bench will compare with ${name} from ${place}")
  add_executable(throng-${key}-driver peers/${key}_driver.cc)
  target_include_directories(throng-${key}-driver PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(throng-${key}-driver PRIVATE -O3 -march=native -flto)
  target_link_options(throng-${key}-driver PRIVATE -O3 -march=native -flto -Wno-odr)
  target_link_libraries(throng-${key}-driver PRIVATE ${ARGN} OpenMP::OpenMP_CXX)
endfunction()

find_package(RVO CONFIG QUIET)
if(RVO_FOUND)
  add_peer_driver(rvo2 RVO2 ${RVO_DIR} ${RVO_LIBRARIES})
endif()

find_package(RVO3D CONFIG QUIET)
if(RVO3D_FOUND)
  add_peer_driver(rvo3d RVO2-3D ${RVO3D_DIR} ${RVO3D_LIBRARIES})
endif()

# For a peer without a CMake package: its header, in a folder named as its library is.
function(find_plain_peer key name prefix header library)
  find_path(${prefix}_INCLUDE_DIR ${header} PATH_SUFFIXES ${library})
  find_library(${prefix}_LIBRARY ${library})
  if(${prefix}_INCLUDE_DIR AND ${prefix}_LIBRARY)
    add_library(${prefix} INTERFACE IMPORTED)
    target_include_directories(${prefix} INTERFACE ${${prefix}_INCLUDE_DIR})
    target_link_libraries(${prefix} INTERFACE ${${prefix}_LIBRARY})
    add_peer_driver(${key} ${name} ${${prefix}_LIBRARY} ${prefix})
  endif()
endfunction()

find_plain_peer(hrvo HRVO HRVO HRVO.h HRVO)
find_plain_peer(sbmpo DIRECTLab/SBMPO SBMPO sbmpo.h sbmpo)
if(TARGET throng-sbmpo-driver)
  # Its JSON header uses what C++20 removed.
  set_target_properties(throng-sbmpo-driver PROPERTIES CXX_STANDARD 17)
endif()

find_path(AITOOLBOX_INCLUDE_DIR AIToolbox/Factored/Bandit/Algorithms/Utils/MaxPlus.hpp)
find_library(AITOOLBOX_LIBRARY AIToolboxFMDP)
if(AITOOLBOX_INCLUDE_DIR AND AITOOLBOX_LIBRARY)
  find_package(Eigen3 CONFIG REQUIRED)
  add_library(AIToolbox INTERFACE IMPORTED)
  target_include_directories(AIToolbox INTERFACE ${AITOOLBOX_INCLUDE_DIR})
  target_link_libraries(AIToolbox INTERFACE ${AITOOLBOX_LIBRARY} Eigen3::Eigen)
  add_peer_driver(aitoolbox AI-Toolbox ${AITOOLBOX_LIBRARY} AIToolbox)
endif()

# Only on request: it is often installed for other work, and its driver is slow to compile.
option(THRONG_OMPL "Build the driver that compares the car planner with OMPL" OFF)
if(THRONG_OMPL)
  find_package(ompl CONFIG REQUIRED)
  add_library(OMPL INTERFACE IMPORTED)
  target_include_directories(OMPL INTERFACE ${OMPL_INCLUDE_DIRS})
  target_link_libraries(OMPL INTERFACE ${OMPL_LIBRARIES})
  add_peer_driver(ompl OMPL ${ompl_DIR} OMPL)
endif()
