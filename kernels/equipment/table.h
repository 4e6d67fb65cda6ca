/* An agent's equipment, beyond what avoidance needs. Agents that have the same share one *kit*: a
 * row of floats, with the presets resolved. Shared with the host.
 *
 * Each number is X(name, lowest, highest, summary). */
#ifndef THRONG_KERNELS_EQUIPMENT_TABLE_H
#define THRONG_KERNELS_EQUIPMENT_TABLE_H

#include "kernels/lanes/dialect.h"

/* Stands for infinity, and can still be squared. */
#define UNLIMITED 1e15f

// clang-format off
#define THRONG_EQUIPMENT(X)                                                                        \
    X(detection_radius, 1e-6, UNLIMITED, "m within which it senses the surface of others")         \
    X(position_noise, 0, 1e6, "m of standard deviation, on each axis of its own position")         \
    X(velocity_noise, 0, 1e3, "m/s, on each axis of its own and of each measured velocity")        \
    X(range_noise, 0, 1e6, "m, on each measured range")                                            \
    X(angle_noise, 0, 1, "rad, on each measured heading, elevation and width")                     \
    X(sample_frequency, 1e-6, UNLIMITED, "Hz; at most once a step")                                \
    X(memory_size, 1, 1024, "agents and objects that it remembers; by default max_neighbors")      \
    X(memory_depth, 1, 64, "samples that it keeps of each; if given, it also counts them")         \
    X(memory_age, 0, UNLIMITED, "s after which it forgets one that it no longer measures")         \
    X(max_turn_rate, 1e-6, UNLIMITED, "rad/s about each axis")                                     \
    X(max_acceleration, 1e-6, UNLIMITED, "m/s^2")                                                  \
    X(max_turn_acceleration, 1e-6, UNLIMITED, "rad/s^2 about each axis")                           \
    X(speed_gain, 0, 1e3, "the PID's proportional gain on speed")                                  \
    X(turn_gain, 0, 1e3, "its proportional gain on pitch and yaw")                                 \
    X(derivative_gain, 0, 1e3, "its gain on the change of each error in a step")                   \
    X(integral_gain, 0, 1e3, "its gain on each error summed over time")                            \
    X(track, 1e-3, 1e3, "m between a differential drive's wheels")                                 \
    X(wheelbase, 1e-3, 1e3, "m between a car's axles")                                             \
    X(max_steering, 1e-3, 1.5, "rad that its front wheels turn")                                   \
    X(mass, 0.01, 1e3, "kg of a quadcopter")                                                       \
    X(min_speed, 1e-3, 3e4, "m/s of an aeroplane; by default 0.75 of its pref_speed")              \
    X(max_climb, 1e-3, 1.5, "rad that it climbs or dives")                                         \
    X(max_bank, 1e-3, 1.5, "rad that it banks")                                                    \
    X(formation_gain, 0, 1e6, "on the formation law; lowered where a step would overshoot")        \
    X(formation_distance, 1e-6, 1e6, "m that an agent without links keeps from all that it sees")  \
    X(separation_weight, 0, 1e6, "of a boid")                                                      \
    X(alignment_weight, 0, 1e6, "of a boid")                                                       \
    X(cohesion_weight, 0, 1e6, "of a boid")                                                        \
    X(migration_weight, 0, 1e6, "of a boid")                                                       \
    X(half_length, 1e-6, 1e6, "m of its hit box along x; by default a cube within its radius")     \
    X(half_width, 1e-6, 1e6, "m along y")                                                          \
    X(half_height, 1e-6, 1e6, "m along z")
// clang-format on

#define KIT_ID(name, low, high, summary) KIT_##name,
enum {
    THRONG_EQUIPMENT(KIT_ID) KIT_NUMBERS,

    /* The bits of ints. */
    KIT_sensor = KIT_NUMBERS,
    KIT_motion,
    KIT_behavior,
    KIT_hit_box,
    KIT_mesh,        /* one more than its number, or 0 */
    KIT_limited,     /* its sensor is not perfect */
    KIT_pivots,      /* it moves along its nose, and can turn on the spot */
    KIT_sample_rate, /* samples a step, in units of 2^-32; 0 for every step */

    /* Derived, for steering a vehicle. */
    KIT_least_turn_radius, /* m */
    KIT_side_acceleration, /* m/s^2 in a turn at most */
    KIT_lag,               /* s that it takes to follow a velocity */
    KIT_WORDS
};
#undef KIT_ID

enum { BEHAVIOR_GOAL, BEHAVIOR_CRUISE, BEHAVIOR_BOIDS, BEHAVIOR_FORMATION };

/* An aabb is the box along the world's axes that bounds the turned one. */
enum { HIT_SPHERE, HIT_BOX, HIT_AABB, HIT_NONE };

/* The margin of every condition between two bodies, in metres. */
#define CONDITION_MARGIN 0.001f

#endif
