#include "engine/backend/opencl_program.h"

#include <inttypes.h>
#include <stdio.h>

#include "engine/support/error.h"

/* kernels/step/entry.cl with all that it includes, embedded by the build. */
extern const char throng_step_source[];

#define ENTRY_NAME(name, reports) #name "_kernel",
static const char *const entry_names[KERNEL_COUNT] = {THRONG_KERNELS(ENTRY_NAME)};

static bool is_narrow(const opencl_common *cl) { return cl->device.info.gpu && !cl->base.cores; }

static void write_options(const opencl_common *cl, const opencl_program *program, char *options,
                          size_t size) {
    const backend *b = &cl->base;
    if (b->cores) {
        snprintf(options, size, "-DDIMENSIONS=%d -DLANES=%d", b->dimensions, b->lanes);
        return;
    }
#define FORMAT(part) " -DONLY_" #part "=0x%" PRIx64 "UL"
#define BITS(part) , program->scope.bits[SCOPE_##part]
    snprintf(options, size,
             "-DDIMENSIONS=%d -DMANY_WORKERS -DGROUP_SIZE=%d -D%s_WORKSPACE_ROWS=%d%s" //
             THRONG_SCOPES(FORMAT),
             b->dimensions, GROUP_SIZE, program->private_rows ? "PRIVATE" : "NO_PRIVATE",
             program->private_rows, is_narrow(cl) ? " -DNARROW_SCOPE" : "" THRONG_SCOPES(BITS));
}

static throng_status build(const opencl_common *cl, opencl_program *program) {
    char options[MOST_OPTIONS];
    write_options(cl, program, options, sizeof options);
    const char *own = cl->base.user_kernels;
    const char *sources[] = {own ? "#define USER_KERNELS\n" : "\n", throng_step_source, own, NULL};
    cl_program built;
    THRONG_TRY(throng_opencl_build(&cl->device, sources, options, &built));
    cl_int code = CL_SUCCESS;
    for (int i = 0; i < KERNEL_COUNT && code == CL_SUCCESS; ++i)
        program->kernels[i] = clCreateKernel(built, entry_names[i], &code);
    clReleaseProgram(built);
    return throng_opencl_check(code, "clCreateKernel");
}

throng_status throng_update_program(opencl_common *cl, kernel_scope scope, int private_rows,
                                    opencl_program *program) {
    /* The scope only grows, so that edits to and fro do not compile each time. */
    opencl_program next = {.private_rows = private_rows};
    for (int part = 0; part < SCOPE_COUNT; ++part)
        next.scope.bits[part] =
            is_narrow(cl) ? program->scope.bits[part] | scope.bits[part] : UINT64_MAX;
    if (private_rows == program->private_rows &&
        !memcmp(&next.scope, &program->scope, sizeof next.scope))
        return THRONG_OK;

    const throng_status status = build(cl, &next);
    throng_release_program(status == THRONG_OK ? program : &next);
    THRONG_TRY(status);
    *program = next;
    cl->base.cold = (1U << KERNEL_COUNT) - 1;
    return THRONG_OK;
}

void throng_release_program(const opencl_program *program) {
    for (int i = 0; i < KERNEL_COUNT; ++i)
        if (program->kernels[i]) clReleaseKernel(program->kernels[i]);
}
