/* The geometry of placements. */
#include "engine/scenario/placements.h"

#include "engine/support/vectors.h"

#include "engine/equipment/kits.h"
#include "engine/scenario/draws.h"

placement throng_default_placement(placement_kind kind, size_t count, int dimensions) {
    return (placement){.kind = kind,
                       .count = count,
                       .dimensions = dimensions,
                       .axis = {0, 0, 1},
                       .to = {10, 0, 0},
                       .radius = 10,
                       .step_angle = M_PI / 5,
                       .spacing = 1,
                       .position_gain = 10,
                       .velocity_gain = 1};
}

/* A unit vector at that angle about the axis. For an axis along z, the angle counts from x. */
static void direction_about(const double *axis, double angle, double *direction) {
    const double length = length_of(axis),
                 z[AXES] = {axis[0] / length, axis[1] / length, axis[2] / length};
    const int nearest = fabs(z[0]) < 0.9 ? 0 : 1;
    double x[AXES];
    for (int i = 0; i < AXES; ++i) x[i] = (i == nearest) - z[nearest] * z[i];
    for (int i = 0; i < AXES; ++i) {
        const double y =
            z[(i + 1) % AXES] * x[(i + 2) % AXES] - z[(i + 2) % AXES] * x[(i + 1) % AXES];
        direction[i] = (x[i] * cos(angle) + y * sin(angle)) / length_of(x);
    }
}

typedef struct {
    size_t number, first, size;
} disc_ring;

/* Callers count upward, so the search goes on from the ring that it last found. */
static disc_ring ring_of(size_t nth) {
    static thread_local disc_ring ring;
    if (nth < ring.first) ring = (disc_ring){0};
    while (nth >= ring.first + ring.size) {
        ring.first += ring.size;
        ring.number += 1;
        ring.size = (size_t)(M_PI / asin(0.5 / (double)ring.number) + 1e-9);
    }
    return ring;
}

size_t throng_disc_rings(size_t count) { return count < 2 ? 0 : ring_of(count - 2).number; }

/* One that would be alone in the outer ring goes to the centre. Returns the distance from there. */
static double place_on_disc(const placement *rule, size_t nth, double *direction) {
    const disc_ring ring = ring_of(nth);
    const size_t members = LESSER(ring.size, rule->count - ring.first);
    direction_about(rule->axis,
                    rule->start_angle + 2 * M_PI * (double)(nth - ring.first) / (double)members,
                    direction);
    return members == 1 ? 0 : (double)ring.number * rule->spacing;
}

/* A Fibonacci lattice: equal steps along the axis, and the golden angle round it. No two of n such
 * points on a unit sphere are nearer than 3 / sqrt(n). */
static void direction_on_sphere(const placement *rule, size_t nth, draw_key draws,
                                double *direction) {
    const bool regular = rule->kind == PLACE_SPHERE;
    const double height = regular ? 1 - (2 * (double)nth + 1) / (double)rule->count
                                  : 1 - 2 * throng_draw(draws.seed, draws.index, draws.first);
    const double angle = regular ? M_PI * (3 - sqrt(5)) * (double)nth
                                 : 2 * M_PI * throng_draw(draws.seed, draws.index, draws.first + 1);
    const double ring = sqrt(1 - height * height);
    direction[0] = ring * cos(angle), direction[1] = ring * sin(angle), direction[2] = height;
}

static spot place_at_random(const placement *rule, draw_key draws) {
    spot place = {.position = {0}};
    for (int i = 0; i < 2 * rule->dimensions; ++i) {
        const int axis = i / 2;
        const double value = rule->kind == PLACE_NORMAL
                                 ? throng_draw_normal(draws.seed, draws.index, draws.first + i)
                                 : 2 * throng_draw(draws.seed, draws.index, draws.first + i) - 1;
        if (i % 2)
            place.velocity[axis] = place.facing[axis] = rule->velocity_gain * value;
        else
            place.position[axis] = rule->center[axis] + rule->position_gain * value;
    }
    return place;
}

spot throng_place(const placement *rule, size_t nth, draw_key draws) {
    if (rule->kind >= PLACE_UNIFORM) return place_at_random(rule, draws);
    const bool along = rule->kind == PLACE_LINE || rule->kind == PLACE_HELIX;
    const double share = rule->count > 1 ? (double)nth / (double)(rule->count - 1) : 0;
    double centre[AXES], way[AXES], outward[AXES] = {0}, distance = rule->radius;
    for (int axis = 0; axis < AXES; ++axis) {
        way[axis] = rule->to[axis] - rule->from[axis];
        centre[axis] = along ? rule->from[axis] + share * way[axis] : rule->center[axis];
    }
    const double step =
        rule->kind == PLACE_RING ? 2 * M_PI / (double)rule->count : rule->step_angle;
    if (rule->kind <= PLACE_RING)
        direction_about(rule->axis, M_PI + rule->start_angle - (double)nth * step, outward);
    if (rule->kind == PLACE_DISC) distance = place_on_disc(rule, nth, outward);
    if (rule->kind == PLACE_SPHERE || rule->kind == PLACE_RANDOM_SPHERE)
        direction_on_sphere(rule, nth, draws, outward);
    if (rule->kind == PLACE_HELIX)
        direction_about(way, rule->start_angle + (double)nth * step, outward);

    const double ahead[AXES] = {cos(rule->heading), sin(rule->heading), 0};
    spot place = {.position = {0}};
    for (int axis = 0; axis < LESSER(rule->dimensions, AXES); ++axis) {
        place.position[axis] = centre[axis] + distance * outward[axis];
        place.facing[axis] =
            rule->kind == PLACE_LINE || rule->kind == PLACE_DISC ? ahead[axis] : -outward[axis];
        place.velocity[axis] = rule->speed * place.facing[axis] + 0.0;
    }
    return place;
}

void throng_turn_agent(const double *facing, int dimensions, throng_agent_def *agent) {
    kit_row made;
    field_usage usage;
    /* The agent is checked later. */
    if (throng_resolve_kit(agent, dimensions, &made, &usage) == THRONG_OK)
        throng_face_with_kit(&made, facing, agent->attitude);
}

void throng_stand_at(const spot *place, int dimensions, throng_agent_def *agent) {
    memcpy(agent->position, place->position, sizeof agent->position);
    memcpy(agent->velocity, place->velocity, sizeof agent->velocity);
    throng_turn_agent(place->facing, dimensions, agent);
}
