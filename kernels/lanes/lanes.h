/* The lane vocabulary above the instruction set. One lane is one agent.
 *
 * A translation unit includes one of single.h, vec128.h, avx2.h, avx512.h and opencl_vectors.h
 * first. Those give floatw, intw, uintw and maskw with their operators, and the primitives listed
 * in single.h. This file derives the rest, except where a LANES_HAVE_ macro says that the
 * instruction set has something faster. */
#ifndef THRONG_KERNELS_LANES_LANES_H
#define THRONG_KERNELS_LANES_LANES_H

/* Larger than any squared distance, and small enough to add to. */
#define FAR 1e30f
/* Smaller than any square that matters, and large enough to divide by. */
#define TINY 1e-30f

typedef union {
    floatw wide;
    float lane[LANES];
} float_lanes;

typedef union {
    intw wide;
    int lane[LANES];
} int_lanes;

KERNEL bool anyw(maskw mask) { return mask_bits(mask) != 0; }
KERNEL int count_lanes(maskw mask) { return bit_count(mask_bits(mask)); }
KERNEL maskw no_lanes(void) { return lessi(splati(0), splati(0)); }
KERNEL maskw all_lanes(void) { return notw(no_lanes()); }
KERNEL maskw has_flag(intw flags, int flag) { return lessi(splati(0), flags & flag); }
KERNEL floatw absw(floatw value) { return as_floatw(as_intw(value) & 0x7fffffff); }

KERNEL floatw limitw(floatw value, floatw limit) { return minw(maxw(value, -limit), limit); }

/* NaN becomes `low`, so the result is always safe to convert. */
KERNEL floatw clampw(floatw value, float low, float high) {
    return minw(maxw(value, splat(low)), splat(high));
}

KERNEL intw floorw(floatw value) {
    const intw whole = to_intw(value);
    return choosei(less(value, to_floatw(whole)), whole - 1, whole);
}

/* To the nearest whole number, for magnitudes below 2^22. */
KERNEL floatw roundw(floatw value) { return (value + 0x1.8p23f) - 0x1.8p23f; }

KERNEL float lanef(floatw value, int lane) {
    const float_lanes lanes = {value};
    return lanes.lane[lane];
}

KERNEL int lanei(intw value, int lane) {
    const int_lanes lanes = {value};
    return lanes.lane[lane];
}

/* One of the lanes of a mask that has any. */
KERNEL int some_lane(maskw mask) { return LANES == 1 ? 0 : highest_bit(mask_bits(mask)); }

#define FOR_EACH_LANE(lane, mask)                                                                  \
    for (int lane##_bits = (int)mask_bits(mask), lane = 0;                                         \
         lane##_bits && ((lane) = highest_bit((uint32_t)lane##_bits), true);                       \
         lane##_bits ^= 1 << (lane))

#ifndef LANES_HAVE_SUM
/* For values that are not negative, and whose sum fits. */
KERNEL uint32_t sum_lanes(intw value) {
    const int_lanes lanes = {value};
    uint32_t sum = 0;
    for (int lane = 0; lane < LANES; ++lane) sum += (uint32_t)lanes.lane[lane];
    return sum;
}
#endif

#ifndef LANES_HAVE_LOWEST
KERNEL float lowest(floatw value) {
    const float_lanes lanes = {value};
    float result = lanes.lane[0];
    for (int lane = 1; lane < LANES; ++lane) result = LESSER(result, lanes.lane[lane]);
    return result;
}
#endif

KERNEL float lowest_of(maskw mask, floatw value) { return lowest(choose(mask, value, splat(FAR))); }
KERNEL float highest_of(maskw mask, floatw value) { return -lowest_of(mask, -value); }

/* A key is the bits of a float that is not negative, so it sorts as an int and as a float. */
#ifndef LANES_HAVE_KEY_ORDER
KERNEL intw key_min(intw a, intw b) { return mini(a, b); }
KERNEL intw key_max(intw a, intw b) { return maxi(a, b); }
#endif

#include "kernels/lanes/gather.h"

#endif
