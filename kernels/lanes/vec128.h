/* Four lanes from compiler vectors: SSE2 on any x86-64, NEON on Arm. */
#ifndef THRONG_KERNELS_LANES_VEC128_H
#define THRONG_KERNELS_LANES_VEC128_H

#define LANES 4

#include "kernels/lanes/compiler_vectors.h"

KERNEL intw choosei(maskw mask, intw yes, intw no) { return (mask & yes) | (~mask & no); }
KERNEL floatw choose(maskw mask, floatw yes, floatw no) {
    return (floatw)choosei(mask, (intw)yes, (intw)no);
}
KERNEL intw mini(intw a, intw b) { return choosei(a < b, a, b); }
KERNEL intw maxi(intw a, intw b) { return choosei(a > b, a, b); }

#ifdef __SSE2__
#include <emmintrin.h>

KERNEL uint32_t mask_bits(maskw mask) { return (uint32_t)_mm_movemask_ps((__m128)mask); }
KERNEL floatw minw(floatw a, floatw b) { return _mm_min_ps(a, b); }
KERNEL floatw maxw(floatw a, floatw b) { return _mm_max_ps(a, b); }
KERNEL floatw sqrtw(floatw value) { return _mm_sqrt_ps(value); }

/* SSE2 has no integer min and max. */
#define LANES_HAVE_KEY_ORDER
KERNEL intw key_min(intw a, intw b) { return (intw)minw((floatw)a, (floatw)b); }
KERNEL intw key_max(intw a, intw b) { return (intw)maxw((floatw)a, (floatw)b); }
#else
KERNEL uint32_t mask_bits(maskw mask) {
    const intw bits = mask & (intw){1, 2, 4, 8};
    return (uint32_t)(bits[0] + bits[1] + bits[2] + bits[3]);
}
KERNEL floatw minw(floatw a, floatw b) { return choose(a < b, a, b); }
KERNEL floatw maxw(floatw a, floatw b) { return choose(a > b, a, b); }
KERNEL floatw sqrtw(floatw value) {
    return (floatw){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
}
#endif

#endif
