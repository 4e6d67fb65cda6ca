# A project of its own, for Clang; .ci/fuzz builds and runs it. Only the host code is compiled here.
# The kernels, which take minutes, and the embedded texts come from a plain build.
cmake_minimum_required(VERSION 4.4)
project(ThrongFuzz LANGUAGES C)

get_filename_component(root ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
set(THRONG_BUILD ${root}/build CACHE PATH "A finished build of the same sources")
set(CMAKE_C_STANDARD 23)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_package(OpenMP REQUIRED)

add_compile_definitions(_GNU_SOURCE THRONG_VERSION="fuzz" THRONG_COMPILER="Clang")
# The check of pointer overflow is off: it objects to NULL + 0, the end of every empty array.
add_compile_options(-O1 -gline-tables-only -Wall -Wextra -Werror -ffp-contract=off
                    -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
                    -fno-sanitize=pointer-overflow)
include_directories(${root} ${root}/engine/include)

file(GLOB_RECURSE host CONFIGURE_DEPENDS ${root}/engine/*.c)
list(FILTER host EXCLUDE REGEX "/engine/backend/|/stl_absent[.]c$")
# Tracing comparisons helps to guess words, and only slows down geometry.
set(geometry ${host})
list(FILTER geometry INCLUDE REGEX "/engine/(obstacles|planning|routing)/")
set_source_files_properties(${geometry} PROPERTIES COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
file(GLOB sweep CONFIGURE_DEPENDS ${root}/bench/sweep/*.c ${root}/bench/output/*.c
     ${root}/bench/statistics/*.c ${root}/bench/ranks/ranks_absent.c)
# What of these is not about reading is dropped, and so needs nothing more of the command.
set_source_files_properties(${sweep} PROPERTIES COMPILE_OPTIONS -ffunction-sections)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${THRONG_BUILD}/engine/*_kernels.c.o)
file(GLOB texts CONFIGURE_DEPENDS ${THRONG_BUILD}/engine/*.c ${THRONG_BUILD}/bench/ready_*.c)
add_library(instrumented STATIC ${host} ${sweep} ${kernels} ${texts} ${root}/engine/backend/cpu.c
            ${root}/engine/backend/select.c ${root}/engine/backend/opencl_absent.c)
target_link_libraries(instrumented PUBLIC OpenMP::OpenMP_C jansson csv yaml assimp m)

add_executable(throng-fuzz fuzz.c mutate.c readers.c sweep_readers.c)
target_link_libraries(throng-fuzz PRIVATE instrumented)
target_link_options(throng-fuzz PRIVATE -fsanitize=address,undefined,fuzzer
  LINKER:--gc-sections,-z,start-stop-gc
  LINKER:--wrap=open,--wrap=malloc,--wrap=calloc,--wrap=reallocarray,--wrap=posix_memalign)
