file(GLOB sources CONFIGURE_DEPENDS support/*.c kernels/*.c engine/*.c agents/*.c coordination/*.c
     planning/*.c bench/*.c ranks/*.c)
add_executable(throng-tests ${sources})
add_dependencies(throng-tests throng throng-example-boat throng-example-cautious)
target_link_libraries(throng-tests PRIVATE
  Throng::throng throng_settings PkgConfig::CRITERION Jansson Threads::Threads m)
target_compile_definitions(throng-tests PRIVATE
  THRONG_COMMAND="$<TARGET_FILE:throng>"
  THRONG_BOAT="$<TARGET_FILE:throng-example-boat>"
  THRONG_CAUTIOUS="$<TARGET_FILE:throng-example-cautious>"
  THRONG_HAS_OPENCL=$<BOOL:${OpenCL_FOUND}>
  THRONG_HAS_MESHES=$<BOOL:${Assimp_FOUND}>
  THRONG_HAS_HDF5=$<BOOL:${HDF5_FOUND}>
  THRONG_HAS_FIGURES=$<BOOL:${PLPLOT_FOUND}>
  THRONG_MPIEXEC="$<$<BOOL:${MPI_C_FOUND}>:${MPIEXEC_EXECUTABLE}>"
  THRONG_TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
  THRONG_SCENARIO_DIR="${PROJECT_SOURCE_DIR}/scenarios"
  THRONG_REFERENCE_DIR="${THRONG_REFERENCE_DIR}")

# For support/faults.h, which counts these calls and makes them fail.
set(wrapped malloc calloc reallocarray posix_memalign strdup asprintf tsearch fopencookie)
if(OpenCL_FOUND)
  target_link_libraries(throng-tests PRIVATE OpenCL::OpenCL)
  list(APPEND wrapped
    clCreateContext clCreateCommandQueue clCreateBuffer clCreateProgramWithSource clCreateKernel
    clReleaseContext clReleaseCommandQueue clReleaseMemObject clReleaseProgram clReleaseKernel
    clReleaseEvent clBuildProgram clSetKernelArg clFinish clEnqueueNDRangeKernel clEnqueueFillBuffer
    clEnqueueReadBuffer clEnqueueWriteBuffer clEnqueueMapBuffer clEnqueueUnmapMemObject)
endif()
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
target_link_options(throng-tests PRIVATE ${wrapped})

add_test(NAME throng-tests COMMAND throng-tests)
