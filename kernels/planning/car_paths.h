/* The shortest paths of a car with a turning radius of 1, from the origin, heading along x.
 *
 * Sources: Dubins, "On curves of minimal length with a constraint on average curvature" (1957);
 * Reeds and Shepp, "Optimal paths for a car that goes both forwards and backwards" (1990).
 *
 * Each path starts on the left turning circle and ends on one of the goal's. Its middle parts
 * follow from the distance between those circles, and its first arc from their direction. The other
 * paths are these mirrored, driven in reverse, or taken from the far end. */
#ifndef THRONG_KERNELS_PLANNING_CAR_PATHS_H
#define THRONG_KERNELS_PLANNING_CAR_PATHS_H

#include "kernels/planning/state.h"

enum { PATH_PARTS = 5 };

/* Lengths are negative in reverse. Steering is 1 for left, 0 or -1. */
typedef struct {
    floatw price;
    floatw length[PATH_PARTS], steering[PATH_PARTS];
} car_pathw;

typedef struct {
    bool reverses;
    bool priced; /* or else the price is the length, and the parts are left out */
    float gear;  /* at the start: 1, -1 or 0 for none */
    float reverse_penalty, gear_penalty;
} car_rules;

typedef struct {
    car_rules rules;
    float gear, side; /* -1 for a path that is reversed, or mirrored */
    bool backwards;
    floatw turn;
} path_form;

/* From the start's left circle to one of the goal's. */
typedef struct {
    floatw square, distance, direction;
    floatw tangent, tilt; /* of a line that touches circles of radius 1 on opposite sides */
    maskw apart;
} circle_pairw;

/* A part that is shorter than this is rounding, and must not become a full circle. */
#define NO_ARC 2e-5f

KERNEL floatw car_price(const car_rules *rules, floatw length, floatw *gear) {
    const floatw zero = splat(0.0f);
    const maskw moves = less(splat(NO_ARC), absw(length));
    const floatw shift =
        choose(moves & less(length * *gear, zero), splat(rules->gear_penalty), zero);
    *gear = choose(moves, choose(less(length, zero), splat(-1.0f), splat(1.0f)), *gear);
    return absw(length) + maxw(-length, zero) * rules->reverse_penalty + shift;
}

KERNEL floatw arc_of(const path_form *form, floatw radians) {
    const floatw arc = wrap_radians(radians);
    if (form->rules.reverses) return arc;
    return choose(less(arc, splat(-NO_ARC)), arc + FULL_TURN, maxw(arc, splat(0.0f)));
}

/* A left arc, a right one, a straight, a left arc, and then an arc to the side `last`. */
KERNEL void consider_path(car_pathw *best, const path_form *form, maskw exists, floatw first,
                          floatw right, floatw straight, floatw left, float last) {
    const floatw lengths[PATH_PARTS] = {arc_of(form, first), right, straight, left,
                                        arc_of(form, (form->turn - first + right - left) * last)};
    const float steering[PATH_PARTS] = {1, -1, 0, 1, last};
    car_pathw path;
    path.price = splat(0.0f);
    floatw gear = splat(form->rules.gear);
    UNROLL
    for (int i = 0; i < PATH_PARTS; ++i) {
        if (!form->rules.priced) {
            path.price += absw(lengths[i]);
            continue;
        }
        const int part = form->backwards ? PATH_PARTS - 1 - i : i;
        path.length[i] = lengths[part] * form->gear;
        path.steering[i] = splat(steering[part] * form->side);
        path.price += car_price(&form->rules, path.length[i], &gear);
    }
    const maskw better = exists & less(path.price, best->price);
    best->price = choose(better, path.price, best->price);
    for (int i = 0; form->rules.priced && i < PATH_PARTS; ++i) {
        best->length[i] = choose(better, path.length[i], best->length[i]);
        best->steering[i] = choose(better, path.steering[i], best->steering[i]);
    }
}

KERNEL circle_pairw circle_pair(floatw x, floatw y) {
    circle_pairw pair;
    pair.square = x * x + y * y;
    pair.distance = sqrtw(pair.square);
    /* Between circles that coincide, it would be rounding. */
    pair.direction = choose(less(pair.distance, splat(NO_ARC)), splat(0.0f), atan2w(y, x));
    pair.apart = at_most(splat(4 - 1e-5f), pair.square);
    pair.tangent = sqrtw(maxw(pair.square - 4.0f, splat(0.0f)));
    pair.tilt = atan2w(splat(2.0f), pair.tangent);
    return pair;
}

KERNEL floatw other_leg(floatw leg) { return sqrtw(maxw(1.0f - leg * leg, splat(0.0f))); }

/* Three or four arcs, which reach only a near goal. */
KERNEL void consider_arcs(car_pathw *best, const path_form *form, const circle_pairw *same,
                          const circle_pairw *opposite) {
    const floatw zero = splat(0.0f);
    const maskw three = at_most(same->square, splat(16.0f));
    if (anyw(three)) {
        const floatw sine = same->distance * 0.25f, angle = atan2w(sine, other_leg(sine));
        consider_path(best, form, three, same->direction - angle + HALF_TURN,
                      arc_of(form, angle * -2.0f), zero, zero, 1);
    }
    const maskw four = at_most(opposite->square, splat(20.0f));
    if (!form->rules.reverses || !anyw(four)) return;
    const floatw across = opposite->direction + QUARTER_TURN;
    const floatw near = opposite->distance * 0.25f + 0.5f, folded = atan2w(other_leg(near), near);
    consider_path(best, form, at_most(near, splat(1.0f)), across + folded, folded, zero, -folded,
                  -1);
    const floatw cosine = (20.0f - opposite->square) * (1.0f / 16), sine = other_leg(cosine);
    const floatw backed = -atan2w(sine, cosine);
    consider_path(best, form, four & opposite->apart, across + atan2w(sine, 2.0f - cosine), backed,
                  zero, backed, -1);
}

KERNEL void consider_form(car_pathw *best, const path_form *form, vecw goal, bearingw bearing) {
    const floatw x = goal.x * form->gear, y = goal.y * form->side - 1.0f;
    const floatw sine = bearing.sin * (form->gear * form->side);
    const circle_pairw same = circle_pair(x - sine, y + bearing.cos);
    const circle_pairw opposite = circle_pair(x + sine, y - bearing.cos);
    const floatw zero = splat(0.0f), back = splat(-QUARTER_TURN);
    const maskw always = notw(no_lanes());
    if (!form->backwards) {
        consider_path(best, form, always, same.direction, zero, same.distance, zero, 1);
        consider_path(best, form, opposite.apart, opposite.direction + opposite.tilt, zero,
                      opposite.tangent, zero, -1);
        consider_arcs(best, form, &same, &opposite);
    }
    if (!form->rules.reverses) return;
    consider_path(best, form, same.apart, same.direction + same.tilt + QUARTER_TURN, back,
                  2.0f - same.tangent, zero, 1);
    consider_path(best, form, always, opposite.direction + QUARTER_TURN, back,
                  2.0f - opposite.distance, zero, -1);
    if (!form->backwards)
        consider_path(best, form, opposite.apart, opposite.direction + opposite.tilt + QUARTER_TURN,
                      back, 4.0f - opposite.tangent, back, -1);
}

/* The cheapest of the shortest paths' forms, from one pose to another, in turning radii. */
KERNEL car_pathw find_car_path(car_rules rules, vecw from, intw from_heading, vecw to,
                               intw to_heading, float turn_radius) {
    const bearingw start = bearing_of(from_heading);
    const vecw ahead = vec(start.cos, start.sin);
    const vecw way = vec_scale(vec_sub(to, from), splat(1 / turn_radius));
    const vecw goal = in_frame_of(ahead, way);
    const intw turn = turn_between(from_heading, to_heading);
    const bearingw bearing = bearing_of(turn);
    const vecw from_far_end = vec(goal.x * bearing.cos + goal.y * bearing.sin,
                                  goal.x * bearing.sin - goal.y * bearing.cos);
    car_pathw best;
    best.price = splat(FAR);
    for (int i = 0; i < PATH_PARTS; ++i) best.length[i] = best.steering[i] = splat(0.0f);
    for (int i = 0; i < (rules.reverses ? 8 : 2); ++i) {
        const float side = i & 1 ? -1.0f : 1.0f, gear = i & 2 ? -1.0f : 1.0f;
        const path_form form = {rules, gear, side, i >= 4, radians_of(turn) * (gear * side)};
        consider_form(&best, &form, form.backwards ? from_far_end : goal, bearing);
    }
    return best;
}

#endif
