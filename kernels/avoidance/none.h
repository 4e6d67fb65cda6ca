/* The baseline: no avoidance. */
#ifndef THRONG_KERNELS_AVOIDANCE_NONE_H
#define THRONG_KERNELS_AVOIDANCE_NONE_H

#include "kernels/avoidance/view.h"

KERNEL vecw none_velocity(const selfw *self, const surroundings *seen) {
    (void)seen;
    return self->preferred;
}

#endif
