/* Eight lanes of AVX2. */
#ifndef THRONG_KERNELS_LANES_AVX2_H
#define THRONG_KERNELS_LANES_AVX2_H

#include <immintrin.h>

#define LANES 8

#include "kernels/lanes/compiler_vectors.h"

KERNEL uint32_t mask_bits(maskw mask) { return (uint32_t)_mm256_movemask_ps((__m256)mask); }
KERNEL floatw choose(maskw mask, floatw yes, floatw no) {
    return _mm256_blendv_ps(no, yes, (__m256)mask);
}
KERNEL intw choosei(maskw mask, intw yes, intw no) {
    return (intw)choose(mask, (floatw)yes, (floatw)no);
}
KERNEL floatw minw(floatw a, floatw b) { return _mm256_min_ps(a, b); }
KERNEL floatw maxw(floatw a, floatw b) { return _mm256_max_ps(a, b); }
KERNEL intw mini(intw a, intw b) { return (intw)_mm256_min_epi32((__m256i)a, (__m256i)b); }
KERNEL intw maxi(intw a, intw b) { return (intw)_mm256_max_epi32((__m256i)a, (__m256i)b); }
KERNEL floatw sqrtw(floatw value) { return _mm256_sqrt_ps(value); }

#define LANES_HAVE_LOWEST
KERNEL float lowest(floatw value) {
    value = minw(value, _mm256_permute2f128_ps(value, value, 1));
    value = minw(value, _mm256_permute_ps(value, 0x4e));
    return minw(value, _mm256_permute_ps(value, 0xb1))[0];
}

#define LANES_HAVE_PERMUTE
KERNEL floatw permute(floatw value, intw lanes) {
    return _mm256_permutevar8x32_ps(value, (__m256i)lanes);
}

#define LANES_HAVE_PICK_NEAR
KERNEL floatw pick_near(const float *window, intw offset) {
    return choose(offset >= LANES, permute(loadf(window + LANES), offset),
                  permute(loadf(window), offset));
}

#define LANES_HAVE_APPEND
KERNEL int append_lanes(int *list, int first, maskw keep) {
    /* For each four lanes, the kept ones' numbers as bytes. */
    static const uint32_t kept[16] = {0, 0,     1,     0x100,   2,     0x200,   0x201,   0x20100,
                                      3, 0x300, 0x301, 0x30100, 0x302, 0x30200, 0x30201, 0x3020100};
    const uint32_t bits = mask_bits(keep), low = bits & 15U;
    const uint64_t lanes = kept[low] | (uint64_t)(kept[bits >> 4] + 0x4040404U)
                                           << 8 * bit_count(low);
    storei(list, (intw)_mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)lanes)) + first);
    return bit_count(bits);
}

#define LANES_HAVE_QUAD_ROWS
#define interleave_low _mm256_unpacklo_ps
#define interleave_high _mm256_unpackhi_ps
KERNEL floatw load_quad_row(const float *quads, const int *index) {
    return _mm256_loadu2_m128(quads + 4 * (size_t)index[4], quads + 4 * (size_t)index[0]);
}
KERNEL void store_quad_row(float *quads, floatw row) {
    _mm256_storeu2_m128(quads + 16, quads, row);
}

#endif
