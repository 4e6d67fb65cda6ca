/* Poses, boxes and triangles in double precision, for the tests of realistic agents. */
#ifndef THRONG_TESTS_SUPPORT_BODIES_H
#define THRONG_TESTS_SUPPORT_BODIES_H

#include "tests/support/support.h"

throng_pose pose_of(throng_world *world, throng_body_kind kind, uint64_t id);
double distance_of(const double *a, const double *b);
double norm_of(const double *v);

/* From the body's frame to the world's, and back. */
void to_world(const double *attitude, const double *local, double *result);
void to_body(const double *attitude, const double *way, double *result);
double heading_of(const throng_pose *pose);

void random_attitude(uint64_t *seed, int dimensions, double *attitude);

/* A ball if its half extents are 0. */
typedef struct {
    throng_pose pose;
    double radius, half_extents[3];
    bool upright; /* an aabb */
} shape;

/* With both grown by `slack`, which may be negative. Edges are clipped, and no axis is tested. */
bool shapes_meet(const shape *a, const shape *b, int dimensions, double slack);

/* Builds a scenario from JSON text, in which ' stands for ". */
throng_status try_text(const char *json, const target *on, throng_world **world);
throng_world *world_from(const char *json, const target *on);

/* Every event so far. */
typedef struct {
    throng_event *items;
    size_t count;
} event_list;

void keep_events(throng_world *world, event_list *list);

#endif
