/* Agents and objects as bodies with a hit box, and the exact tests between them. */
#ifndef THRONG_KERNELS_OBJECTS_BODY_H
#define THRONG_KERNELS_OBJECTS_BODY_H

#include "kernels/equipment/table.h"
#include "kernels/lanes/attitude.h"
#include "kernels/objects/shape.h"
#include "kernels/obstacles/rounded_box.h"

typedef struct {
    vecw position;
    quatw attitude;
    floatw radius; /* of the sphere that bounds it */
    vecw half_extents;
    intw hit_box, mesh;
} bodyw;

/* `pose` is 0 for the start of the step, and 1 for its end. */
KERNEL bodyw gather_object(GLOBAL const float *records, intw numbers, int pose) {
    const intw first = numbers * OBJECT_QUADS;
    const quadw place = gather_quads(records, first + 2 * pose),
                turn = gather_quads(records, first + (2 * pose + 1));
    const quadw shape = gather_quads(records, first + OBJECT_BOX_QUAD);
    const bodyw body = {VEC(place.a, place.b, place.c),
                        {turn.a, turn.b, turn.c, turn.d},
                        place.d,
                        VEC(shape.a, shape.b, shape.c),
                        as_intw(shape.d),
                        as_intw(gather_quads(records, first + OBJECT_VELOCITY_QUAD).d)};
    return body;
}

KERNEL bodyw splat_object(GLOBAL const float *records, int number, int pose) {
    GLOBAL const object_record *record = (GLOBAL const object_record *)records + number;
    GLOBAL const float *q = record->poses[pose].attitude;
    const bodyw body = {
        vec_splat(record->poses[pose].at), {splat(q[0]), splat(q[1]), splat(q[2]), splat(q[3])},
        splat(record->poses[pose].radius), vec_splat(record->half_extents),
        splati(record->hit_box),           splati(record->mesh)};
    return body;
}

KERNEL vecw gather_object_velocity(GLOBAL const float *records, intw numbers) {
    const quadw found = gather_quads(records, numbers * OBJECT_QUADS + OBJECT_VELOCITY_QUAD);
    return VEC(found.a, found.b, found.c);
}

KERNEL GLOBAL const tree_node *object_tree(GLOBAL const float *records, int count) {
    return (GLOBAL const tree_node *)((GLOBAL const object_record *)records + count);
}

KERNEL maskw is_solid(const bodyw *body) { return notw(equali(body->hit_box, splati(HIT_NONE))); }
KERNEL maskw is_boxed(const bodyw *body) {
    return is_solid(body) & notw(equali(body->hit_box, splati(HIT_SPHERE)));
}

KERNEL vecw basis_axis(const basisw *basis, int axis) {
    return axis == 0 ? basis->x : IN_SPACE(axis == 2 ? basis->z :) basis->y;
}

/* A hit box as the points within `rounding` of a box, which for a sphere is its centre. */
typedef struct {
    basisw axes;
    vecw half_extents;
    floatw rounding;
} hit_boxw;

/* How far the box reaches along a vector, times the length of that. */
KERNEL floatw reach_along(const hit_boxw *hit, vecw way) {
    const vecw along = to_basis(&hit->axes, way);
    return vec_dot(vec_max(along, vec_neg(along)), hit->half_extents);
}

KERNEL hit_boxw hit_box_of(const bodyw *body) {
    const maskw boxed = is_boxed(body), upright = equali(body->hit_box, splati(HIT_AABB));
    hit_boxw hit = {basis_of(body->attitude), vec_choose(boxed, body->half_extents, vec_zero()),
                    choose(boxed, splat(0.0f), body->radius)};
    if (!anyw(upright)) return hit;
    const quatw level = {splat(1.0f), splat(0.0f), splat(0.0f), splat(0.0f)};
    const basisw world = basis_of(level);
    const vecw bounds =
        VEC(reach_along(&hit, world.x), reach_along(&hit, world.y), reach_along(&hit, world.z));
    hit.half_extents = vec_choose(upright, bounds, hit.half_extents);
    hit.axes = basis_of(quat_choose(upright, level, body->attitude));
    return hit;
}

/* In the box's frame, and relative to a point that is `offset` short of its centre. */
KERNEL solidw solid_seen_from(const hit_boxw *hit, vecw offset) {
    const vecw centre = to_basis(&hit->axes, offset);
    const solidw solid = {vec_sub(centre, hit->half_extents), vec_add(centre, hit->half_extents),
                          hit->rounding};
    return solid;
}

KERNEL floatw distance_to_hit_box(const hit_boxw *hit, vecw offset) {
    const solidw solid = solid_seen_from(hit, offset);
    return distance_to_solid(&solid, vec_zero());
}

/* The least distance from a body to a point that goes from one place to another during the step.
 * The point is taken to move straight in the frame of the body. */
KERNEL_APART floatw least_distance_to(const bodyw *before, const bodyw *after, vecw from, vecw to) {
    const hit_boxw first = hit_box_of(before), last = hit_box_of(after);
    const vecw start = vec_sub(before->position, from), end = vec_sub(after->position, to);
    const solidw solid = solid_seen_from(&first, start);
    const vecw move = vec_sub(to_basis(&first.axes, start), to_basis(&last.axes, end));
    const floatw on_way =
        choose(is_boxed(before), distance_to_solid(&solid, nearest_on_move(&solid, move)),
               sqrtw(segment_square(start, end)) - first.rounding);
    return minw(on_way, distance_to_hit_box(&last, end));
}

KERNEL maskw parted_along(const hit_boxw *a, const hit_boxw *b, vecw offset, vecw way) {
    return at_most(reach_along(a, way) + reach_along(b, way), absw(vec_dot(offset, way)));
}

/* Two boxes overlap unless a face's normal or the product of two edges parts them. Swapping them
 * changes only signs, so the answer is the same to the bit. */
KERNEL maskw boxes_overlap(const hit_boxw *a, const hit_boxw *b, vecw offset) {
    maskw parted = no_lanes();
    for (int i = 0; i < DIMENSIONS; ++i) {
        parted |= parted_along(a, b, offset, basis_axis(&a->axes, i)) |
                  parted_along(a, b, offset, basis_axis(&b->axes, i));
#if DIMENSIONS == 3
        for (int j = 0; j < DIMENSIONS; ++j) {
            const vecw across = vec_product(basis_axis(&a->axes, i), basis_axis(&b->axes, j));
            parted |= less(splat(1e-10f), vec_square(across)) & parted_along(a, b, offset, across);
        }
#endif
    }
    return notw(parted);
}

/* For pairs with a box, whose centres are `offset` apart. */
KERNEL_APART maskw hit_boxes_meet(const bodyw *a, const bodyw *b, vecw offset) {
    const hit_boxw own = hit_box_of(a), other = hit_box_of(b);
    const maskw both = is_boxed(a) & is_boxed(b);
    maskw meet = (notw(is_boxed(a)) & less(distance_to_hit_box(&other, offset), a->radius)) |
                 (notw(is_boxed(b)) & less(distance_to_hit_box(&own, vec_neg(offset)), b->radius));
    if (anyw(both)) meet |= both & boxes_overlap(&own, &other, offset);
    return meet;
}

#endif
