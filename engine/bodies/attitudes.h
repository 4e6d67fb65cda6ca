/* The kernels' quaternions and frames, for the host's arrays of doubles. Not for a file that has
 * other lanes. */
#ifndef THRONG_ENGINE_BODIES_ATTITUDES_H
#define THRONG_ENGINE_BODIES_ATTITUDES_H

#define DIMENSIONS 3
#include "kernels/lanes/single.h"

#include "kernels/lanes/attitude.h"

static inline vecw vec_of(const double *v) { return VEC((float)v[0], (float)v[1], (float)v[2]); }
static inline quatw quat_of(const double *q) {
    return (quatw){(float)q[0], (float)q[1], (float)q[2], (float)q[3]};
}

/* Adding 0 leaves no minus zero. */
static inline void put_vec(vecw v, double *to) {
    to[0] = v.x + 0.0, to[1] = v.y + 0.0, to[2] = v.z + 0.0;
}
static inline void put_quat(quatw q, double *to) {
    to[0] = q.w + 0.0, to[1] = q.x + 0.0, to[2] = q.y + 0.0, to[3] = q.z + 0.0;
}

#endif
