/* What every C lane width gets from the compiler's vector types. The includer defines LANES, and
 * LANES_HAVE_MASKS if its masks are not vectors. */
#ifndef THRONG_KERNELS_LANES_COMPILER_VECTORS_H
#define THRONG_KERNELS_LANES_COMPILER_VECTORS_H

#include "kernels/lanes/dialect.h"

typedef float floatw __attribute__((vector_size(4 * LANES)));
typedef int intw __attribute__((vector_size(4 * LANES)));
typedef uint32_t uintw __attribute__((vector_size(4 * LANES)));
typedef float unaligned_floatw __attribute__((vector_size(4 * LANES), aligned(4)));
typedef int unaligned_intw __attribute__((vector_size(4 * LANES), aligned(4)));

/* Subtracting zero keeps every value, minus zero included, so it compiles to a broadcast. */
KERNEL floatw splat(float value) { return value - (floatw){0}; }
KERNEL intw splati(int value) { return value - (intw){0}; }

KERNEL floatw loadf(const float *from) { return *(const unaligned_floatw *)from; }
KERNEL intw loadi(const int *from) { return *(const unaligned_intw *)from; }
KERNEL void storef(float *to, floatw value) { *(unaligned_floatw *)to = value; }
KERNEL void storei(int *to, intw value) { *(unaligned_intw *)to = value; }

KERNEL intw lane_numbers(void) {
    static const int numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return loadi(numbers);
}

KERNEL floatw as_floatw(intw bits) { return (floatw)bits; }
KERNEL intw as_intw(floatw value) { return (intw)value; }
KERNEL uintw as_unsigned(intw value) { return (uintw)value; }
KERNEL intw as_signed(uintw value) { return (intw)value; }
KERNEL floatw to_floatw(intw value) { return __builtin_convertvector(value, floatw); }
KERNEL intw to_intw(floatw value) { return __builtin_convertvector(value, intw); }

#ifndef LANES_HAVE_MASKS
typedef intw maskw;

KERNEL maskw less(floatw a, floatw b) { return a < b; }
KERNEL maskw at_most(floatw a, floatw b) { return a <= b; }
KERNEL maskw lessi(intw a, intw b) { return a < b; }
KERNEL maskw equali(intw a, intw b) { return a == b; }
KERNEL maskw notw(maskw mask) { return ~mask; }
#endif

#endif
