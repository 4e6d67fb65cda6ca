/* Counter-based random numbers: a value depends on (seed, stream, agent, counter) and on nothing
 * that was drawn before it, so neither threads nor storage order can change it. */
#ifndef THRONG_KERNELS_LANES_RANDOM_H
#define THRONG_KERNELS_LANES_RANDOM_H

#include "kernels/lanes/lanes.h"

enum { STREAM_SIDE, STREAM_SIDESTEP, STREAM_PARTING, STREAM_GENERATOR, STREAM_SENSING };

/* A bijection in which each input bit flips about half of the output bits. The shifts and
 * multipliers are those of MurmurHash3's finaliser. */
KERNEL uintw scramble(uintw bits) {
    bits = (bits ^ bits >> 16) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return bits ^ bits >> 16;
}

/* The part of the key that all agents share. */
KERNEL uintw random_key(uint64_t seed, int stream) {
    const uintw high = scramble(as_unsigned(splati((int)(seed >> 32))) + 0x9e3779b9U);
    return scramble(scramble(high ^ (uint32_t)seed) + (uint32_t)stream);
}

KERNEL uintw random_bits(uintw key, intw agent, intw counter) {
    return scramble(scramble(key ^ as_unsigned(agent)) + as_unsigned(counter));
}

/* Uniform in [0, 1). */
KERNEL floatw random_unit(uintw key, intw agent, intw counter) {
    return to_floatw(as_signed(random_bits(key, agent, counter) >> 8)) * 0x1p-24f;
}

/* No normal number is larger. */
#define LARGEST_NORMAL 5.3f

/* Box and Muller's transform makes two independent standard normal numbers: 19 bits give their
 * length, 12 an angle within half a turn, and one the side. A sensor takes dozens a step, so the
 * logarithm, sine and cosine are fits, which leave each number within 0.02%. */
KERNEL floatw normal_square(uintw bits) {
    const intw whole = as_intw(to_floatw(as_signed(bits >> 12) | 1));
    /* It is 2^twos times a number between the roots of 1/2 and of 2. */
    const intw twos = (whole - 0x3f3504f3) & -0x800000;
    const floatw x = as_floatw(whole - twos) - 1.0f;
    return to_floatw(20 * 0x800000 - twos) * (1.38629436f * 0x1p-23f) +
           x * (-1.9993529f + x * (1.0031806f + x * (-0.7107055f + 0.46531332f * x)));
}

KERNEL void random_normals(uintw bits, floatw *pair) {
    const floatw length = sqrtw(normal_square(bits));
    const floatw t = to_floatw(as_signed(bits << 20 | 0x80000U)) * 0x1p-32f, tt = t * t;
    const floatw cosine = 0.99999331f + tt * (-4.933939f + tt * (4.0412952f - 1.2221602f * tt));
    pair[0] = length * t * (3.1406416f + tt * (-5.1369358f + 2.2996594f * tt));
    pair[1] = as_floatw(as_intw(length * cosine) ^ as_signed(bits << 19 & 0x80000000U));
}

#endif
