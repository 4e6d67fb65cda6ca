/* Trigonometry with the same bits on every back end.
 *
 * A heading is a whole number of 2^-32 turns. It wraps by itself, and sums of turns are exact. */
#ifndef THRONG_KERNELS_LANES_ANGLE_H
#define THRONG_KERNELS_LANES_ANGLE_H

#include "kernels/lanes/lanes.h"

#define HALF_TURN 3.14159265f
#define QUARTER_TURN 1.57079633f
#define FULL_TURN 6.28318531f

typedef struct {
    floatw cos, sin;
} bearingw;

/* To within half a turn of 0. */
KERNEL floatw wrap_radians(floatw radians) {
    return radians - roundw(radians * (1 / FULL_TURN)) * FULL_TURN;
}

KERNEL intw heading_from(floatw radians) {
    const floatw turns = clampw(radians * (1 / FULL_TURN), -0x1p21f, 0x1p21f);
    return as_signed(as_unsigned(to_intw((turns - roundw(turns)) * 0x1p31f)) << 1);
}

/* From -pi to pi. */
KERNEL floatw radians_of(intw heading) { return to_floatw(heading) * (FULL_TURN * 0x1p-32f); }

KERNEL intw add_headings(intw a, intw b) { return as_signed(as_unsigned(a) + as_unsigned(b)); }

/* The shorter way round. */
KERNEL intw turn_between(intw from, intw to) {
    return as_signed(as_unsigned(to) - as_unsigned(from));
}

/* sin(x) / x, within 2e-7 up to a quarter turn. */
KERNEL floatw sincw(floatw x) {
    const floatw s = x * x;
    const floatw high = -1.0f / 5040 + s * (1.0f / 362880 - s * (1.0f / 39916800));
    return 1.0f + s * (-1.0f / 6 + s * (1.0f / 120 + s * high));
}

/* Within 2e-7. */
KERNEL bearingw bearing_of(intw heading) {
    const uintw quadrant = (as_unsigned(heading) + 0x20000000U) >> 30;
    const floatw x = radians_of(as_signed(as_unsigned(heading) - (quadrant << 30))), s = x * x;
    const floatw sine = x * sincw(x);
    const floatw cosine =
        1.0f + s * (-0.5f + s * (1.0f / 24 + s * (-1.0f / 720 + s * (1.0f / 40320))));
    const maskw odd = has_flag(as_signed(quadrant), 1);
    const intw cos_sign = as_signed((quadrant + 1U) >> 1 << 31);
    const intw sin_sign = as_signed(quadrant >> 1 << 31);
    const bearingw bearing = {as_floatw(as_intw(choose(odd, sine, cosine)) ^ cos_sign),
                              as_floatw(as_intw(choose(odd, cosine, sine)) ^ sin_sign)};
    return bearing;
}

/* Within 5e-7, and 0 for (0, 0). */
KERNEL floatw atan2w(floatw y, floatw x) {
    const floatw low = minw(absw(x), absw(y)), high = maxw(absw(x), absw(y));
    /* Measuring from the nearer of the axis and the diagonal keeps the series short. */
    const maskw diagonal = less(high * 0.41421356f, low);
    const floatw t =
        choose(diagonal, low - high, low) / maxw(choose(diagonal, low + high, high), splat(TINY));
    const floatw s = t * t, tail = 1.0f / 9 + s * (-1.0f / 11 + s * (1.0f / 13 - s * 0.058f));
    floatw angle = t * (1.0f + s * (-1.0f / 3 + s * (0.2f + s * (-1.0f / 7 + s * tail))));
    angle = choose(diagonal, angle + QUARTER_TURN / 2, angle);
    angle = choose(less(absw(x), absw(y)), QUARTER_TURN - angle, angle);
    angle = choose(less(x, splat(0.0f)), HALF_TURN - angle, angle);
    return choose(less(y, splat(0.0f)), -angle, angle);
}

#endif
