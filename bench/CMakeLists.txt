file(GLOB sources CONFIGURE_DEPENDS command/*.c harness/*.c harness/*.cc)
add_executable(throng ${sources})
target_link_libraries(throng PRIVATE Throng::throng throng_settings Jansson benchmark::benchmark m)

# A separate program, so that no peer is ever linked into throng. It is not for installing.
find_package(RVO CONFIG QUIET)
if(RVO_FOUND AND OpenMP_CXX_FOUND)
  message(STATUS "throng bench will compare with RVO2 from ${RVO_DIR}")
  add_executable(throng-rvo2-driver peers/rvo2_driver.cc)
  target_include_directories(throng-rvo2-driver PRIVATE
    ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/engine/include)
  target_compile_options(throng-rvo2-driver PRIVATE -O3 -march=native -flto)
  target_link_options(throng-rvo2-driver PRIVATE -O3 -march=native -flto -Wno-odr)
  target_link_libraries(throng-rvo2-driver PRIVATE ${RVO_LIBRARIES} OpenMP::OpenMP_CXX)
endif()
