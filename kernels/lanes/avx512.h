/* Sixteen lanes of AVX-512 (F, DQ, BW and VL). */
#ifndef THRONG_KERNELS_LANES_AVX512_H
#define THRONG_KERNELS_LANES_AVX512_H

#include <immintrin.h>

#define LANES 16
#define LANES_HAVE_MASKS

#include "kernels/lanes/compiler_vectors.h"

typedef __mmask16 maskw;

KERNEL maskw less(floatw a, floatw b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
KERNEL maskw at_most(floatw a, floatw b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
KERNEL maskw lessi(intw a, intw b) { return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b); }
KERNEL maskw equali(intw a, intw b) { return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b); }
KERNEL maskw notw(maskw mask) { return (maskw)~mask; }
KERNEL uint32_t mask_bits(maskw mask) { return mask; }

KERNEL floatw choose(maskw mask, floatw yes, floatw no) {
    return _mm512_mask_blend_ps(mask, no, yes);
}
KERNEL intw choosei(maskw mask, intw yes, intw no) {
    return (intw)_mm512_mask_blend_epi32(mask, (__m512i)no, (__m512i)yes);
}
KERNEL floatw minw(floatw a, floatw b) { return _mm512_min_ps(a, b); }
KERNEL floatw maxw(floatw a, floatw b) { return _mm512_max_ps(a, b); }
KERNEL intw mini(intw a, intw b) { return (intw)_mm512_min_epi32((__m512i)a, (__m512i)b); }
KERNEL intw maxi(intw a, intw b) { return (intw)_mm512_max_epi32((__m512i)a, (__m512i)b); }
KERNEL floatw sqrtw(floatw value) { return _mm512_sqrt_ps(value); }

/* Intel has one unit for the minima and maxima of 16 ints, and two for those of floats. */
#define LANES_HAVE_KEY_ORDER
KERNEL intw key_min(intw a, intw b) { return mini(a, b); }
KERNEL intw key_max(intw a, intw b) { return (intw)maxw((floatw)a, (floatw)b); }

#define LANES_HAVE_LOWEST
KERNEL float lowest(floatw value) { return _mm512_reduce_min_ps(value); }

#define LANES_HAVE_SUM
KERNEL uint32_t sum_lanes(intw value) { return (uint32_t)_mm512_reduce_add_epi32((__m512i)value); }

#define LANES_HAVE_PERMUTE
KERNEL floatw permute(floatw value, intw lanes) {
    return _mm512_permutexvar_ps((__m512i)lanes, value);
}

#define LANES_HAVE_PICK_NEAR
KERNEL floatw pick_near(const float *window, intw offset) {
    return _mm512_permutex2var_ps(loadf(window), (__m512i)offset, loadf(window + LANES));
}

#define LANES_HAVE_APPEND
KERNEL int append_lanes(int *list, int first, maskw keep) {
    storei(list, (intw)_mm512_maskz_compress_epi32(keep, (__m512i)(lane_numbers() + first)));
    return bit_count(keep);
}

#define LANES_HAVE_LOOK_UP
KERNEL intw look_up_from(const int *list, int first, intw index, intw found) {
    const __m512i page = _mm512_permutex2var_epi32(_mm512_loadu_si512(list + first), (__m512i)index,
                                                   _mm512_loadu_si512(list + first + LANES));
    return choosei(lessi(index, splati(first)), found, (intw)page);
}
KERNEL intw look_up(const int *list, int count, intw index) {
    intw found = index;
    /* A fixed first stretch spares the usual list a mispredicted loop exit. */
    for (int first = 0; first < 6 * LANES; first += 2 * LANES)
        found = look_up_from(list, first, index, found);
    for (int first = 6 * LANES; first < count; first += 2 * LANES)
        found = look_up_from(list, first, index, found);
    return found;
}

#define LANES_HAVE_QUAD_ROWS
#define interleave_low _mm512_unpacklo_ps
#define interleave_high _mm512_unpackhi_ps
KERNEL floatw load_quad_row(const float *quads, const int *index) {
    __m512 row = _mm512_castps128_ps512(_mm_loadu_ps(quads + 4 * (size_t)index[0]));
    row = _mm512_insertf32x4(row, _mm_loadu_ps(quads + 4 * (size_t)index[4]), 1);
    row = _mm512_insertf32x4(row, _mm_loadu_ps(quads + 4 * (size_t)index[8]), 2);
    return _mm512_insertf32x4(row, _mm_loadu_ps(quads + 4 * (size_t)index[12]), 3);
}
KERNEL void store_quad_row(float *quads, floatw row) {
    _mm_storeu_ps(quads, _mm512_castps512_ps128(row));
    _mm_storeu_ps(quads + 16, _mm512_extractf32x4_ps(row, 1));
    _mm_storeu_ps(quads + 32, _mm512_extractf32x4_ps(row, 2));
    _mm_storeu_ps(quads + 48, _mm512_extractf32x4_ps(row, 3));
}

#endif
