/* One lane: the scalar back end, and a GPU work-item. */
#ifndef THRONG_KERNELS_LANES_SINGLE_H
#define THRONG_KERNELS_LANES_SINGLE_H

#include "kernels/lanes/dialect.h"

#define LANES 1

typedef float floatw;
typedef int intw;
typedef uint32_t uintw;
typedef int maskw;

KERNEL floatw splat(float value) { return value; }
KERNEL intw splati(int value) { return value; }
KERNEL intw lane_numbers(void) { return 0; }

KERNEL floatw loadf(GLOBAL const float *from) { return *from; }
KERNEL intw loadi(GLOBAL const int *from) { return *from; }
KERNEL void storef(GLOBAL float *to, floatw value) { *to = value; }
KERNEL void storei(GLOBAL int *to, intw value) { *to = value; }

KERNEL floatw as_floatw(intw bits) { return bits_float(bits); }
KERNEL intw as_intw(floatw value) { return float_bits(value); }
KERNEL uintw as_unsigned(intw value) { return (uintw)value; }
KERNEL intw as_signed(uintw value) { return (intw)value; }
KERNEL floatw to_floatw(intw value) { return (float)value; }
KERNEL intw to_intw(floatw value) { return (int)value; }

KERNEL maskw less(floatw a, floatw b) { return a < b; }
KERNEL maskw at_most(floatw a, floatw b) { return a <= b; }
KERNEL maskw lessi(intw a, intw b) { return a < b; }
KERNEL maskw equali(intw a, intw b) { return a == b; }
KERNEL maskw notw(maskw mask) { return mask ^ 1; }
KERNEL uint32_t mask_bits(maskw mask) { return (uint32_t)mask; }

KERNEL floatw choose(maskw mask, floatw yes, floatw no) { return mask ? yes : no; }
KERNEL intw choosei(maskw mask, intw yes, intw no) { return mask ? yes : no; }
KERNEL floatw minw(floatw a, floatw b) { return LESSER(a, b); }
KERNEL floatw maxw(floatw a, floatw b) { return GREATER(a, b); }
KERNEL intw mini(intw a, intw b) { return LESSER(a, b); }
KERNEL intw maxi(intw a, intw b) { return GREATER(a, b); }
KERNEL floatw sqrtw(floatw value) { return square_root(value); }

#endif
