/* Eight or sixteen lanes of OpenCL vectors, for CPU devices. The host defines LANES. */
#ifndef THRONG_KERNELS_LANES_OPENCL_VECTORS_H
#define THRONG_KERNELS_LANES_OPENCL_VECTORS_H

#include "kernels/lanes/dialect.h"

#if LANES == 16
#define WIDE(name) name##16
#define LANE_NUMBERS 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
#else
#define WIDE(name) name##8
#define LANE_NUMBERS 0, 1, 2, 3, 4, 5, 6, 7
#endif

typedef WIDE(float) floatw;
typedef WIDE(int) intw;
typedef WIDE(uint) uintw;
typedef intw maskw;

KERNEL floatw splat(float value) { return (floatw)(value); }
KERNEL intw splati(int value) { return (intw)(value); }
KERNEL intw lane_numbers(void) { return (intw)(LANE_NUMBERS); }

KERNEL floatw loadf(GLOBAL const float *from) { return WIDE(vload)(0, from); }
KERNEL intw loadi(GLOBAL const int *from) { return WIDE(vload)(0, from); }
KERNEL void storef(GLOBAL float *to, floatw value) { WIDE(vstore)(value, 0, to); }
KERNEL void storei(GLOBAL int *to, intw value) { WIDE(vstore)(value, 0, to); }

KERNEL floatw as_floatw(intw bits) { return WIDE(as_float)(bits); }
KERNEL intw as_intw(floatw value) { return WIDE(as_int)(value); }
KERNEL uintw as_unsigned(intw value) { return WIDE(as_uint)(value); }
KERNEL intw as_signed(uintw value) { return WIDE(as_int)(value); }
KERNEL floatw to_floatw(intw value) { return WIDE(convert_float)(value); }
KERNEL intw to_intw(floatw value) { return WIDE(convert_int)(value); }

KERNEL maskw less(floatw a, floatw b) { return a < b; }
KERNEL maskw at_most(floatw a, floatw b) { return a <= b; }
KERNEL maskw lessi(intw a, intw b) { return a < b; }
KERNEL maskw equali(intw a, intw b) { return a == b; }
KERNEL maskw notw(maskw mask) { return ~mask; }

KERNEL floatw choose(maskw mask, floatw yes, floatw no) { return mask ? yes : no; }
KERNEL intw choosei(maskw mask, intw yes, intw no) { return mask ? yes : no; }
KERNEL floatw minw(floatw a, floatw b) { return LESSER(a, b); }
KERNEL floatw maxw(floatw a, floatw b) { return GREATER(a, b); }
KERNEL intw mini(intw a, intw b) { return LESSER(a, b); }
KERNEL intw maxi(intw a, intw b) { return GREATER(a, b); }
KERNEL floatw sqrtw(floatw value) { return sqrt(value); }

KERNEL uint32_t mask_bits(maskw mask) {
#if LANES == 16 && defined(__AVX512DQ__)
    return __builtin_ia32_cvtd2mask512(mask);
#elif LANES == 8 && defined(__AVX__)
    return __builtin_ia32_movmskps256(as_floatw(mask));
#else
    const intw bits = mask & (splati(1) << lane_numbers());
#if LANES == 16
    const int8 eight = bits.lo | bits.hi;
#else
    const int8 eight = bits;
#endif
    const int4 four = eight.lo | eight.hi;
    return four.x | four.y | four.z | four.w;
#endif
}

#define LANES_HAVE_LOWEST
KERNEL float lowest(floatw value) {
#if LANES == 16
    const float8 eight = LESSER(value.lo, value.hi);
#else
    const float8 eight = value;
#endif
    const float4 four = LESSER(eight.lo, eight.hi);
    const float2 two = LESSER(four.lo, four.hi);
    return LESSER(two.x, two.y);
}

#define LANES_HAVE_QUAD_ROWS
#define QUAD_AT(lane) vload4(index[lane], quads)
#if LANES == 16
KERNEL floatw interleave_low(floatw a, floatw b) {
    return (floatw)(a.s0, b.s0, a.s1, b.s1, a.s4, b.s4, a.s5, b.s5, a.s8, b.s8, a.s9, b.s9, a.sc,
                    b.sc, a.sd, b.sd);
}
KERNEL floatw interleave_high(floatw a, floatw b) {
    return interleave_low(a.s23016745ab89efcd, b.s23016745ab89efcd);
}
KERNEL floatw load_quad_row(GLOBAL const float *quads, const int *index) {
    return (floatw)(QUAD_AT(0), QUAD_AT(4), QUAD_AT(8), QUAD_AT(12));
}
#else
KERNEL floatw interleave_low(floatw a, floatw b) {
    return (floatw)(a.s0, b.s0, a.s1, b.s1, a.s4, b.s4, a.s5, b.s5);
}
KERNEL floatw interleave_high(floatw a, floatw b) {
    return interleave_low(a.s23016745, b.s23016745);
}
KERNEL floatw load_quad_row(GLOBAL const float *quads, const int *index) {
    return (floatw)(QUAD_AT(0), QUAD_AT(4));
}
#endif
KERNEL void store_quad_row(GLOBAL float *quads, floatw row) {
    vstore4(row.s0123, 0, quads);
    vstore4(row.s4567, 4, quads);
#if LANES == 16
    vstore4(row.s89ab, 8, quads);
    vstore4(row.scdef, 12, quads);
#endif
}

#endif
