/* The sensor model: normal noise on range, heading, elevation, width and velocity. Every number is
 * keyed by (seed, observer, step, target, channel). */
#ifndef THRONG_KERNELS_SENSING_NOISE_H
#define THRONG_KERNELS_SENSING_NOISE_H

#include "kernels/equipment/kit.h"
#include "kernels/lanes/attitude.h"
#include "kernels/lanes/random.h"

/* Targets that are no body. */
enum { OWN_STATE = -1, OWN_GOAL = -2 };

typedef struct {
    uintw key;
    floatw range, angle, velocity, position; /* standard deviations */
    maskw blurs;                             /* a range or an angle */
    maskw coarse;                            /* its angles can be too large for a short series */
    IN_SPACE(basisw body;)                   /* in the plane, noise is the same in every frame */
} sensorw;

KERNEL sensorw open_sensor(const kitw *kit, quatw attitude, uint32_t key, intw id, intw step) {
    sensorw sensor;
    sensor.key = random_bits(as_unsigned(splati((int)key)), id, step);
    sensor.range = kit_value(kit, KIT_range_noise);
    sensor.angle = kit_value(kit, KIT_angle_noise);
    sensor.velocity = kit_value(kit, KIT_velocity_noise);
    sensor.position = kit_value(kit, KIT_position_noise);
    sensor.blurs = less(splat(0.0f), sensor.range + sensor.angle);
    sensor.coarse = less(splat(2e-4f), sensor.angle);
    IN_SPACE(sensor.body = basis_of(attitude);)
    (void)attitude;
    return sensor;
}

KERNEL maskw is_noisy(const sensorw *sensor) {
    return sensor->blurs | less(splat(0.0f), sensor->velocity + sensor->position);
}

/* A sample is due whenever floor(step * rate) grows. */
KERNEL maskw samples_at(const kitw *kit, int step) {
    const uintw rate = as_unsigned(kit_word(kit, KIT_sample_rate)), phase = rate * (uint32_t)step;
    return lessi(as_signed(phase ^ 0x80000000U), as_signed(rate ^ 0x80000000U)) |
           equali(as_signed(rate), splati(0));
}

enum { NORMAL_PAIRS = DIMENSIONS + 1 };

/* For the nth pair of a target's normal numbers. */
KERNEL uintw noise_bits(const sensorw *sensor, intw target, int nth) {
    return scramble((sensor->key + 0x7f4a7c15U * (uint32_t)nth) ^
                    as_unsigned(target) * 0x9e3779b9U);
}

KERNEL void draw_normals(const sensorw *sensor, intw target, int pairs, floatw *normals) {
    UNROLL
    for (int nth = 0; nth < pairs; ++nth)
        random_normals(noise_bits(sensor, target, nth), normals + 2 * (size_t)nth);
}

KERNEL vecw normal_vec(const floatw *normals, floatw deviation) {
    return vec_scale(VEC(normals[0], normals[1], normals[2]), deviation);
}

/* For a camera's angles the series is exact to a float. */
KERNEL bearingw small_turn(const sensorw *sensor, floatw radians) {
    const bearingw series = {1.0f - 0.5f * radians * radians, radians};
    if (!anyw(sensor->coarse)) return series;
    const bearingw exact = bearing_at(radians);
    const bearingw chosen = {choose(sensor->coarse, exact.cos, series.cos),
                             choose(sensor->coarse, exact.sin, series.sin)};
    return chosen;
}

KERNEL bearingw add_turn(floatw cosine, floatw sine, bearingw turn) {
    const bearingw sum = {cosine * turn.cos - sine * turn.sin, sine * turn.cos + cosine * turn.sin};
    return sum;
}

/* Adds errors to a vector's heading and, in space, to its elevation. */
KERNEL vecw turn_by_errors(const sensorw *sensor, vecw way, const floatw *normals) {
    IN_SPACE(way = to_basis(&sensor->body, way);)
    const bearingw level = add_turn(way.x, way.y, small_turn(sensor, sensor->angle * normals[0]));
#if DIMENSIONS == 2
    return vec(level.cos, level.sin);
#else
    const floatw length = level_length(way);
    const bearingw raised = add_turn(length, way.z, small_turn(sensor, sensor->angle * normals[1]));
    const floatw scale = raised.cos / maxw(length, splat(TINY));
    const maskw upright = at_most(length, splat(TINY));
    return from_basis(&sensor->body,
                      VEC(choose(upright, raised.cos, level.cos * scale),
                          choose(upright, splat(0.0f), level.sin * scale), raised.sin));
#endif
}

typedef struct {
    vecw offset, velocity;
    floatw radius;
} sightingw;

/* The offset rebuilt from a noisy range and direction. That takes DIMENSIONS normal numbers. */
KERNEL vecw blur_offset(const sensorw *sensor, vecw offset, floatw distance, const floatw *normals,
                        floatw *range) {
    *range = maxw(distance + sensor->range * normals[0], splat(0.0f));
    const vecw turned_way = turn_by_errors(sensor, offset, normals + 1);
    return vec_choose(sensor->blurs, vec_scale(turned_way, *range / maxw(distance, splat(1e-15f))),
                      offset);
}

/* The width is 2 asin(r / (d + r)), and the radius comes back from its noisy value. */
KERNEL sightingw blur_sighting(const sensorw *sensor, SCRATCH const floatw *drawn,
                               sightingw truth) {
    floatw normals[2 * NORMAL_PAIRS], range;
    UNROLL
    for (int nth = 0; nth < 2 * NORMAL_PAIRS; ++nth) normals[nth] = drawn[nth];
    const floatw distance = vec_length(truth.offset);
    sightingw seen;
    seen.offset = blur_offset(sensor, truth.offset, distance, normals, &range);
    seen.velocity = vec_add(truth.velocity, normal_vec(normals + DIMENSIONS, sensor->velocity));

    /* The sine and cosine of half the width, times d + r. */
    const floatw whole = distance + truth.radius;
    const floatw sine =
        add_turn(sqrtw(distance * (whole + truth.radius)), truth.radius,
                 small_turn(sensor, 0.5f * sensor->angle * normals[2 * (size_t)DIMENSIONS]))
            .sin;
    const floatw radius = range * maxw(sine, splat(0.0f)) / maxw(whole - sine, whole * 1e-3f);
    /* At one point the width is half a turn whatever the radius, and tells nothing. */
    seen.radius = choose(sensor->blurs & less(whole * 1e-3f, distance), radius, truth.radius);
    return seen;
}

/* The way to its goal or waypoint, which an agent measures at any range. */
KERNEL vecw blur_way(const sensorw *sensor, vecw way, floatw *range) {
    floatw normals[4];
    draw_normals(sensor, splati(OWN_GOAL), DIMENSIONS - 1, normals);
    return blur_offset(sensor, way, vec_length(way), normals, range);
}

#endif
