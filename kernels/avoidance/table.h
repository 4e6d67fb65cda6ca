/* The algorithms: name, the prefix of its velocity function, whether it looks at its surroundings,
 * and a summary. The first is the default. Shared with the host. */
#ifndef THRONG_KERNELS_AVOIDANCE_TABLE_H
#define THRONG_KERNELS_AVOIDANCE_TABLE_H

#include "kernels/lanes/dialect.h"

#define THRONG_ALGORITHMS(X)                                                                       \
    X("orca", orca, true, "optimal reciprocal collision avoidance (van den Berg et al., 2011)")    \
    X("none", none, false, "no avoidance: the preferred velocity, limited to max_speed")

#define ALGORITHM_ID(name, prefix, looks, summary) ALGORITHM_##prefix,
enum { THRONG_ALGORITHMS(ALGORITHM_ID) ALGORITHM_COUNT };
#undef ALGORITHM_ID

KERNEL bool algorithm_looks(int algorithm) {
#define LOOKS(name, prefix, looks, summary)                                                        \
    if (algorithm == ALGORITHM_##prefix) return looks;
    THRONG_ALGORITHMS(LOOKS)
#undef LOOKS
    return false;
}

#endif
