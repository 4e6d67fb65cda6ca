#include "engine/scenario/draws.h"

#include "kernels/lanes/single.h"

#include "kernels/lanes/random.h"

enum { EVEN_DIGITS = 30 };

double throng_draw(uint64_t seed, size_t index, int nth) {
    return random_unit(random_key(seed, STREAM_GENERATOR), (int)index, nth);
}

void throng_draw_several(uint64_t seed, size_t index, int count, double *values) {
    const uintw key = random_key(seed, STREAM_GENERATOR);
    for (int nth = 0; nth < count; ++nth) values[nth] = random_unit(key, (int)index, nth);
}

double throng_draw_normal(uint64_t seed, size_t index, int nth) {
    float pair[2];
    random_normals(random_bits(random_key(seed, STREAM_GENERATOR), (int)index, nth), pair);
    return pair[0];
}

/* The van der Corput sequence, with each digit flipped by a coin that depends on all the other bits
 * of the index: those already used, as they came out, and those still to come. A few digits mostly
 * settle the part. */
size_t throng_draw_evenly(uint64_t seed, size_t index, int first_draw, const double *ends,
                          size_t count) {
    double value = 0, weight = 0.5;
    size_t part = 0;
    for (int digit = 0;; ++digit, weight /= 2) {
        while (part < count && value >= ends[part]) ++part;
        if (digit == EVEN_DIGITS || part == count || value + 2 * weight <= ends[part]) return part;
        const size_t bit = (size_t)1 << digit;
        if (throng_draw(seed, index & ~bit, first_draw + digit) < 0.5) index ^= bit;
        if (index & bit) value += weight;
    }
}
