/* ORCA half-planes for static edges (van den Berg et al., 2011, section 5.4).
 *
 * The velocities that reach an edge within the horizon are the shadow, seen from zero, of the edge
 * widened by the radius and scaled by 1 / horizon. Its outline has a front, a round cap at each
 * end, and two legs. The half-plane touches the outline where the present velocity is nearest. */
#ifndef THRONG_KERNELS_AVOIDANCE_EDGE_HALFPLANES_H
#define THRONG_KERNELS_AVOIDANCE_EDGE_HALFPLANES_H

#include "kernels/avoidance/linear_program.h"
#include "kernels/avoidance/view.h"

/* Where the agent stands relative to an edge. */
typedef struct {
    maskw before, after; /* beyond a; beyond b */
    maskw grazing;       /* within its radius of the edge's line */
} stancew;

/* One side of the outline. */
typedef struct {
    vecw centre; /* of its cap */
    vecw leg;
    maskw foreign; /* the leg runs along the adjoining edge, whose own half-plane covers it */
} flankw;

KERNEL vecw outward(const edgew *edge) { return vec_right(edge->direction); }

/* `side` is 1 for the left flank and -1 for the right. `adjoining` leads from the corner along the
 * next edge on that side, and `onward` continues the front past the corner. */
KERNEL flankw flank_at(vecw corner, maskw convex, vecw adjoining, vecw onward, float side,
                       floatw radius, floatw rate) {
    const floatw square = vec_square(corner);
    const floatw reach = sqrtw(maxw(square - radius * radius, splat(0.0f)));
    const vecw tangent =
        vec_scale(vec_add(vec_scale(corner, reach), vec_scale(vec_left(corner), radius * side)),
                  1.0f / maxw(square, splat(TINY)));
    flankw flank;
    flank.centre = vec_scale(corner, rate);
    /* Right beside a wall the tangent runs straight onward and the adjoining edge straight back,
     * and the sign of their cross product is only rounding. */
    const maskw turns_back =
        less(splat(0.0f), vec_dot(tangent, onward)) & less(vec_dot(adjoining, onward), splat(0.0f));
    flank.foreign =
        convex & notw(turns_back) & at_most(splat(0.0f), vec_cross(tangent, adjoining) * side);
    flank.leg = vec_choose(flank.foreign, adjoining, vec_choose(convex, tangent, onward));
    return flank;
}

KERNEL floatw square_to_ray(vecw from_start, vecw direction) {
    const floatw across = vec_cross(direction, from_start);
    return choose(less(vec_dot(from_start, direction), splat(0.0f)), splat(FAR), across * across);
}

KERNEL halfplanew clear_halfplane(const selfw *self, const edgew *edge, stancew stance, maskw lanes,
                                  floatw rate) {
    /* Seen end-on, the near corner hides the rest and gives both legs. */
    const maskw only_a = stance.before & stance.grazing, only_b = stance.after & stance.grazing;
    const maskw one_corner = only_a | only_b;
    lanes &= notw(only_a & notw(edge->convex_a)) & notw(only_b & notw(edge->convex_b));
    const flankw left = flank_at(vec_choose(only_b, edge->b, edge->a), edge->convex_a | only_b,
                                 vec_neg(vec_choose(only_b, edge->direction, edge->before)),
                                 vec_neg(edge->direction), 1.0f, self->radius, rate);
    const flankw right = flank_at(vec_choose(only_a, edge->a, edge->b), edge->convex_b | only_a,
                                  vec_choose(only_a, edge->direction, edge->after), edge->direction,
                                  -1.0f, self->radius, rate);

    const vecw from_left = vec_sub(self->velocity, left.centre);
    const vecw from_right = vec_sub(self->velocity, right.centre);
    const maskw left_of_front = less(vec_dot(from_left, edge->direction), splat(0.0f));
    const maskw right_of_front = less(splat(0.0f), vec_dot(from_right, edge->direction));
    const floatw height = vec_cross(edge->direction, from_left);
    const floatw to_front =
        choose(one_corner | left_of_front | right_of_front, splat(FAR), height * height);
    const floatw to_left = square_to_ray(from_left, left.leg);
    const floatw to_right = square_to_ray(from_right, right.leg);

    const maskw short_of_left = at_most(splat(FAR), to_left);
    const maskw short_of_right = at_most(splat(FAR), to_right);
    const maskw left_cap =
        short_of_left & ((one_corner & short_of_right) | (notw(one_corner) & left_of_front));
    const maskw right_cap = notw(left_cap | one_corner) & short_of_right & right_of_front;
    const maskw cap = left_cap | right_cap;
    const maskw front = notw(cap) & at_most(to_front, minw(to_left, to_right));
    const maskw left_leg = notw(cap | front) & at_most(to_left, to_right);
    const maskw right_leg = notw(cap | front | left_leg);
    lanes &= notw((left_leg & left.foreign) | (right_leg & right.foreign));

    const vecw leg_normal = vec_left(vec_choose(left_leg, left.leg, vec_neg(right.leg)));
    const vecw normal = vec_choose(cap, vec_unit(vec_choose(left_cap, from_left, from_right)),
                                   vec_choose(front, outward(edge), leg_normal));
    const vecw centre = vec_choose(right_cap | right_leg, right.centre, left.centre);
    /* Standing still is always safe; the solver relies on it, so rounding may not say otherwise. */
    return halfplane_where(lanes, normal,
                           minw(vec_dot(normal, centre) + self->radius * rate, splat(0.0f)));
}

/* An agent that already touches the edge may go no deeper, but is not pushed out. */
KERNEL halfplanew touching_halfplane(const edgew *edge, stancew stance, maskw lanes) {
    /* Past b, the next edge takes over as soon as it faces the agent. */
    const maskw holds_b = edge->convex_b & at_most(splat(0.0f), vec_cross(edge->b, edge->after));
    lanes &= notw(stance.before & notw(edge->convex_a)) & notw(stance.after & notw(holds_b));
    const vecw from_corner = vec_unit(vec_neg(vec_choose(stance.before, edge->a, edge->b)));
    return halfplane_where(
        lanes, vec_choose(stance.before | stance.after, from_corner, outward(edge)), splat(0.0f));
}

KERNEL halfplanew edge_halfplane(const selfw *self, const edgew *edge, maskw lanes, floatw rate) {
    const floatw radius_square = self->radius * self->radius;
    const floatw height = vec_cross(edge->direction, edge->a);
    stancew stance;
    stance.before = less(splat(0.0f), vec_dot(edge->a, edge->direction));
    stance.after = less(vec_dot(edge->b, edge->direction), splat(0.0f));
    stance.grazing = at_most(height * height, radius_square);

    const maskw touching = (stance.before & at_most(vec_square(edge->a), radius_square)) |
                           (stance.after & at_most(vec_square(edge->b), radius_square)) |
                           (notw(stance.before | stance.after) & stance.grazing);
    const halfplanew clear = clear_halfplane(self, edge, stance, lanes, rate);
    if (!anyw(lanes & touching)) return clear;
    return choose_halfplane(touching, touching_halfplane(edge, stance, lanes), clear);
}

/* An edge in range, and the lanes in which it may yet need a half-plane. */
typedef struct {
    vecw a, b;
    maskw open;
} pendingw;

/* Whether the half-plane already forbids both end discs of the edge. */
KERNEL maskw covers(halfplanew plane, SCRATCH const pendingw *edge, floatw radius, floatw rate) {
    const floatw furthest = maxw(vec_dot(plane.normal, edge->a), vec_dot(plane.normal, edge->b));
    return at_most((furthest + radius) * rate, plane.offset + 1e-5f);
}

/* Each lane takes in turn its nearest edge that no half-plane covers, so the tile needs only as
 * many turns as its busiest lane. Returns how many half-planes it wrote, and uses the workspace
 * behind them. */
KERNEL int obstacle_halfplanes(const selfw *self, const nearby_obstacles *edges,
                               SCRATCH halfplanew *planes) {
    if (!edges->count) return 0;
    SCRATCH pendingw *pending = (SCRATCH pendingw *)(planes + edges->count);
    edgew edge;
    for (int rank = 1; rank < edges->count; ++rank) {
        load_edge_ends(edges, edges->ranked[rank].slot, self->position, &edge);
        const pendingw later = {edge.a, edge.b, has_obstacle(edges, rank)};
        pending[rank] = later;
    }

    const floatw rate = 1.0f / self->obstacle_horizon;
    intw next = edges->ranked[0].slot;
    int count = 0;
    for (maskw lanes = has_obstacle(edges, 0); anyw(lanes);) {
        load_edge_ends(edges, next, self->position, &edge);
        load_edge_corners(edges, next, &edge);
        const halfplanew plane = edge_halfplane(self, &edge, lanes, rate);
        planes[count++] = plane;

        lanes = no_lanes();
        for (int rank = count; rank < edges->count; ++rank) {
            const maskw open =
                pending[rank].open & notw(covers(plane, pending + rank, self->radius, rate));
            next = choosei(open & notw(lanes), edges->ranked[rank].slot, next);
            pending[rank].open = open & lanes;
            lanes |= open;
        }
    }
    return count;
}

/* How near the agent's centre comes to an edge on a move, squared. */
KERNEL floatw square_on_move(const selfw *self, const nearby_obstacles *edges, int rank,
                             vecw move) {
    edgew edge;
    load_edge_ends(edges, edges->ranked[rank].slot, self->position, &edge);
    return swept_square(edge.a, edge.b, vec_sub(edge.a, move), vec_sub(edge.b, move));
}

#endif
