/* Counter-based random numbers: a value depends on (seed, stream, agent, counter) and on nothing
 * that was drawn before it, so neither threads nor storage order can change it. */
#ifndef THRONG_KERNELS_LANES_RANDOM_H
#define THRONG_KERNELS_LANES_RANDOM_H

#include "kernels/lanes/lanes.h"

enum { STREAM_SIDE, STREAM_SIDESTEP, STREAM_PARTING, STREAM_GENERATOR };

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

/* Uniform in [0, 1). */
KERNEL floatw random_unit(uintw key, intw agent, intw counter) {
    const uintw bits = scramble(scramble(key ^ as_unsigned(agent)) + as_unsigned(counter));
    return to_floatw(as_signed(bits >> 8)) * 0x1p-24f;
}

#endif
