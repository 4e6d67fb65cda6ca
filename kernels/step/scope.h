/* What a build of the kernels must be able to run. A GPU gets one for the world at hand, since
 * code that never runs would still take its registers. Any other build covers everything. */
#ifndef THRONG_KERNELS_STEP_SCOPE_H
#define THRONG_KERNELS_STEP_SCOPE_H

#include "kernels/lanes/dialect.h"

/* Each is a set of bits. RULES are the built-in algorithms. */
#define THRONG_SCOPES(X) X(KERNELS) X(COLUMNS) X(FEATURES) X(RULES) X(TRAITS) X(SCENERY)

enum { SCENERY_OBSTACLES = 1, SCENERY_OBJECTS = 2 };

#define SCOPE_ID(part) SCOPE_##part,
enum { THRONG_SCOPES(SCOPE_ID) SCOPE_COUNT };
#undef SCOPE_ID

typedef struct {
    uint64_t bits[SCOPE_COUNT];
} kernel_scope;

/* Those of `bits` that this build covers. */
#ifdef NARROW_SCOPE
#define IN_SCOPE(part, bits) (ONLY_##part & (bits))
#else
#define IN_SCOPE(part, bits) (bits)
#endif

#endif
