/* e^x with the same bits on every back end, which no two math libraries give. */
#ifndef THRONG_KERNELS_LANES_EXPONENTIAL_H
#define THRONG_KERNELS_LANES_EXPONENTIAL_H

#include "kernels/lanes/lanes.h"

/* Within 3 units in the last place. x is first clamped to +-80, clear of overflow and denormals. */
KERNEL floatw expw(floatw x) {
    x = clampw(x, -80.0f, 80.0f);
    const floatw twos = roundw(x * 1.44269504f);
    /* ln 2 in two parts, the first short enough that its product is exact. */
    const floatw r = (x - twos * 0.693359375f) + twos * 2.12194440e-4f;
    const floatw high = 1.0f / 24 + r * (1.0f / 120 + r * (1.0f / 720));
    const floatw series = 1.0f + r * (1.0f + r * (0.5f + r * (1.0f / 6 + r * high)));
    return series * as_floatw((to_intw(twos) + 127) << 23);
}

#endif
