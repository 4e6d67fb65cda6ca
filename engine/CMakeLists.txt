file(GLOB sources CONFIGURE_DEPENDS
     coordination/*.c soccer/*.c yielding/*.c
     bodies/*.c custom/*.c equipment/*.c events/*.c sensing/*.c swarming/*.c tours/*.c
     metrics/*.c obstacles/*.c planning/*.c problem/*.c routing/*.c scenario/*.c
     scenario/generators/*.c split/*.c support/*.c world/*.c)
if(Assimp_FOUND)
  list(FILTER sources EXCLUDE REGEX "/stl_absent[.]c$")
else()
  list(FILTER sources EXCLUDE REGEX "/stl[.]c$")
endif()
# With all its symbols, for this tree. The libraries that are installed are made from it.
add_library(throng_library STATIC ${sources} backend/cpu.c backend/select.c)
add_library(Throng::throng ALIAS throng_library)
set_target_properties(throng_library PROPERTIES OUTPUT_NAME throng-internal)
target_compile_options(throng_library PRIVATE -fno-semantic-interposition)
target_include_directories(throng_library PUBLIC include)
target_include_directories(throng_library SYSTEM PRIVATE
  ${CSV_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR} ${YAML_INCLUDE_DIR})
target_compile_definitions(throng_library PRIVATE
  THRONG_VERSION="${PROJECT_VERSION}"
  THRONG_COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
target_link_libraries(throng_library PRIVATE throng_settings OpenMP::OpenMP_C Threads::Threads Jansson)
# What a program links beside the static library. No targets, so that it has none to find.
set(needs ${JANSSON_LIBRARY} ${CSV_LIBRARY} ${YAML_LIBRARY})

if(Assimp_FOUND)
  target_include_directories(throng_library SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR})
  list(APPEND needs ${ASSIMP_LIBRARY})
endif()

# The kernels are compiled once for each instruction set and dimension, and chosen at run time.
function(add_kernels lanes)
  foreach(dimensions 2 3)
    set(name ${lanes}_${dimensions}d)
    add_library(kernels_${name} OBJECT backend/cpu_kernels.c backend/cpu_plan_kernels.c)
    target_include_directories(kernels_${name} PRIVATE include)
    target_compile_definitions(kernels_${name} PRIVATE
      LANES_HEADER="kernels/lanes/${lanes}.h" DIMENSIONS=${dimensions} KERNEL_TABLE=throng_${name}
      PLAN_KERNEL_TABLE=throng_${name}_planning)
    target_compile_options(kernels_${name} PRIVATE ${ARGN})
    target_link_libraries(kernels_${name} PRIVATE throng_settings)
    target_sources(throng_library PRIVATE $<TARGET_OBJECTS:kernels_${name}>)
  endforeach()
  target_sources(kernels_${lanes}_2d PRIVATE backend/cpu_message_kernels.c)
  target_compile_definitions(kernels_${lanes}_2d PRIVATE MESSAGE_KERNEL=throng_${lanes}_messages)
endfunction()

add_kernels(single)
add_kernels(vec128)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # GCC would copy structs of lanes with "rep movs", which is slow to start.
  set(shared -mbmi2 -mpopcnt $<$<C_COMPILER_ID:GNU>:-mstringop-strategy=vector_loop>)
  add_kernels(avx2 -mavx2 ${shared})
  add_kernels(avx512 -mavx512f -mavx512dq -mavx512bw -mavx512vl ${shared})
endif()

embed(throng_library throng_example_problems scenarios/planning/examples.json)
embed(throng_library throng_built_in_keys engine/scenario/generators/keys.json)

if(OpenCL_FOUND)
  embed_kernels(throng_library throng_step_source kernels/step/entry.cl)
  embed_kernels(throng_library throng_planning_source kernels/planning/entry.cl)
  embed_kernels(throng_library throng_search_source kernels/search/entry.cl)
  embed_kernels(throng_library throng_coordination_source kernels/coordination/entry.cl)
  target_sources(throng_library PRIVATE
    backend/opencl.c backend/opencl_device.c backend/opencl_messaging.c backend/opencl_planning.c
    backend/opencl_program.c backend/opencl_searches.c)
  target_link_libraries(throng_library PRIVATE OpenCL::OpenCL)
  list(APPEND needs ${OpenCL_LIBRARIES})
else()
  target_sources(throng_library PRIVATE backend/opencl_absent.c)
endif()

list(APPEND needs ${OpenMP_C_LIBRARIES} ${CMAKE_THREAD_LIBS_INIT} -lm)
target_link_libraries(throng_library PRIVATE ${needs})
set(throng_needs ${needs} PARENT_SCOPE)

# Visibility means nothing to an archive. So both libraries are one object, in which every symbol is
# local but the functions that the public headers name.
file(GLOB headers CONFIGURE_DEPENDS include/throng/*.h)
set(lister ${PROJECT_SOURCE_DIR}/cmake/exports.cmake)
add_custom_command(
  OUTPUT throng.o
  COMMAND ${CMAKE_COMMAND} "-DHEADERS=${headers}" -DOUTPUT=exports.txt -P ${lister}
  COMMAND ${CMAKE_LINKER} -r --whole-archive $<TARGET_FILE:throng_library> -o throng.o
  COMMAND ${CMAKE_OBJCOPY} --keep-global-symbols=exports.txt throng.o
  DEPENDS throng_library ${headers} ${lister}
  VERBATIM)
add_custom_target(throng_object DEPENDS throng.o)

foreach(kind static shared)
  string(TOUPPER ${kind} type)
  add_library(throng_${kind} ${type} ${CMAKE_CURRENT_BINARY_DIR}/throng.o)
  add_library(Throng::throng_${kind} ALIAS throng_${kind})
  add_dependencies(throng_${kind} throng_object)
  set_target_properties(throng_${kind} PROPERTIES OUTPUT_NAME throng LINKER_LANGUAGE C)
  target_include_directories(throng_${kind} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(throng_${kind} PRIVATE ${needs})
endforeach()
target_link_options(throng_shared PRIVATE LINKER:-Bsymbolic-functions)
set_target_properties(throng_shared PROPERTIES EXPORT_NAME throng)
# A wheel cannot hold links. Elsewhere, each minor release may change a struct.
if(NOT for_wheel)
  set_target_properties(throng_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endif()
