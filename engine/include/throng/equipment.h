/* What makes an agent more than a holonomic ball that senses perfectly. docs/sensing.md,
 * docs/vehicles.md, docs/swarming.md and docs/objects.md explain each field. */
#ifndef THRONG_EQUIPMENT_H
#define THRONG_EQUIPMENT_H

#include <throng/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/* For a parameter that follows the others. */
#define THRONG_AUTO (-1.0)

/* A number that is THRONG_AUTO takes the default of the sensor, motion, behavior or hit box that it
 * belongs to. So does a 0, where that is no value for it or no number is THRONG_AUTO, as in
 * {.sensor = "noisy"}. INFINITY lifts a limit. A NULL name is the first of its kind. */
typedef struct {
    const char *sensor;   /* "perfect", "noisy" or "interval" */
    const char *motion;   /* "holonomic", "kinematic", "car", "quadcopter" and more */
    const char *behavior; /* "goal", "cruise", "boids" or "formation" */
    const char *hit_box;  /* "sphere", "box", "aabb" or "none" */
    const char *mesh;     /* the path of an STL file, or NULL */

    double detection_radius;
    double position_noise, velocity_noise, range_noise, angle_noise; /* standard deviations */
    double sample_frequency;
    double memory_size, memory_depth, memory_age;

    double max_turn_rate, max_acceleration, max_turn_acceleration;
    double speed_gain, turn_gain, derivative_gain, integral_gain; /* pid */
    double track;                                                 /* differential-drive */
    double wheelbase, max_steering;                               /* car */
    double mass;                                                  /* quadcopters */
    double min_speed, max_climb, max_bank;                        /* aeroplane */

    double formation_gain, formation_distance;
    double separation_weight, alignment_weight, cohesion_weight, migration_weight; /* boids */

    double half_length, half_width, half_height; /* of a box */
} throng_equipment;

/* For display. Each may be NULL; the library keeps copies until the world is destroyed. */
typedef struct {
    const char *name, *color, *symbol;
} throng_label;

#ifdef __cplusplus
}
#endif

#endif
