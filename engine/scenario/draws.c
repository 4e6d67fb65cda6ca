#include "engine/scenario/draws.h"

#include "kernels/lanes/single.h"

#include "kernels/lanes/random.h"

enum { EVEN_DIGITS = 30 };

double throng_draw(uint64_t seed, size_t index, int nth) {
    return random_unit(random_key(seed, STREAM_GENERATOR), (int)index, nth);
}

double throng_draw_normal(uint64_t seed, size_t index, int nth) {
    float pair[2];
    random_normals(random_bits(random_key(seed, STREAM_GENERATOR), (int)index, nth), pair);
    return pair[0];
}

/* The van der Corput sequence, with each digit flipped by a coin that depends on all the other bits
 * of the index: those already used, as they came out, and those still to come. */
double throng_draw_evenly(uint64_t seed, size_t index, int first_draw) {
    double value = 0, weight = 0.5;
    for (int digit = 0; digit < EVEN_DIGITS; ++digit) {
        const size_t bit = (size_t)1 << digit;
        if (throng_draw(seed, index & ~bit, first_draw + digit) < 0.5) index ^= bit;
        if (index & bit) value += weight;
        weight /= 2;
    }
    return value;
}
