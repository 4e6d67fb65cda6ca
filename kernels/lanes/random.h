/* Counter-based random numbers: a value depends on (seed, stream, agent, counter) and on nothing
 * that was drawn before it, so neither threads nor storage order can change it. */
#ifndef THRONG_KERNELS_LANES_RANDOM_H
#define THRONG_KERNELS_LANES_RANDOM_H

#include "kernels/lanes/angle.h"
#include "kernels/lanes/exponential.h"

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
#define LARGEST_NORMAL 5.8f

/* The nth pair of independent standard normal numbers of some random bits, by Box and Muller's
 * transform. */
KERNEL void random_normals(uintw bits, int nth, floatw *pair) {
    const uintw first = scramble(bits + 0x9e3779b9U * (uint32_t)(2 * nth + 1));
    const uintw second = scramble(bits + 0x9e3779b9U * (uint32_t)(2 * nth + 2));
    const floatw length = sqrtw(-2.0f * logw(to_floatw(as_signed(first >> 8) + 1) * 0x1p-24f));
    const bearingw way = bearing_of(as_signed(second));
    pair[0] = length * way.cos;
    pair[1] = length * way.sin;
}

#endif
