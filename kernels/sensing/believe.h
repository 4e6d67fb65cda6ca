/* Fills an algorithm's view from the agent's memory. Static obstacles are its map, and are known.
 */
#ifndef THRONG_KERNELS_SENSING_BELIEVE_H
#define THRONG_KERNELS_SENSING_BELIEVE_H

#include "kernels/sensing/detour.h"
#include "kernels/sensing/remember.h"

typedef struct {
    SCRATCH neighborw *neighbors;
    SCRATCH floatw *squares; /* by which they are ranked; FAR for none */
    SCRATCH intw *slots;
    bool shares, exact; /* whether those are kept */
    SCRATCH fencew *fences;
    int fence_count;
    maskw in_order; /* its entries are as the sensor has just ranked them, and all of them count */
} belief_list;

/* Leaves in `square` the squared distance to an object's surface. A fence cannot ask the agent to
 * move, so a box that moves is also a neighbour: the ball of its own size that touches its fence.
 */
KERNEL_APART void recall_object(const frame *f, maskw lanes, floatw sight, beliefw *belief,
                                floatw *square, belief_list *list) {
    const bodyw body = believed_object(f, lanes, belief);
    const hit_boxw hit = hit_box_of(&body);
    fencew fence = fence_of(&hit, belief->offset);
    const floatw gap = maxw(fence.distance, splat(0.0f));
    *square = choose(lanes, choose(is_solid(&body), gap * gap, splat(FAR)), *square);
    lanes &= is_boxed(&body);
    if (!anyw(lanes)) return;

    const vecw velocity =
        gather_object_velocity(f->objects, choosei(lanes, belief->id - FIRST_OBJECT, splati(0)));
    *square = choose(lanes & at_most(vec_square(velocity), splat(0.0f)), splat(FAR), *square);
    belief->offset = vec_choose(
        lanes, vec_scale(fence.normal, maxw(fence.distance + body.radius, body.radius * 1e-3f)),
        belief->offset);
    belief->radius = choose(lanes, body.radius, belief->radius);
    fence.distance = choose(lanes & less(gap, sight), fence.distance, splat(FAR));
    list->fences[list->fence_count++] = fence;
}

#define SWAP_WHERE(mask, a, b, choice, type)                                                       \
    do {                                                                                           \
        const type first_of_two = (a);                                                             \
        (a) = choice(mask, b, a);                                                                  \
        (b) = choice(mask, first_of_two, b);                                                       \
    } while (0)

/* Entries come nearly in order, so this seldom goes far. */
KERNEL void move_forward(const belief_list *list, int rank) {
    for (; rank > 0; --rank) {
        const maskw nearer = less(list->squares[rank], list->squares[rank - 1]);
        if (!anyw(nearer)) return;
        SCRATCH neighborw *own = list->neighbors + rank, *ahead = own - 1;
        SWAP_WHERE(nearer, list->squares[rank], list->squares[rank - 1], choose, floatw);
        SWAP_WHERE(nearer, own->offset, ahead->offset, vec_choose, vecw);
        SWAP_WHERE(nearer, own->velocity, ahead->velocity, vec_choose, vecw);
        SWAP_WHERE(nearer, own->radius, ahead->radius, choose, floatw);
        if (list->shares) SWAP_WHERE(nearer, own->share, ahead->share, choose, floatw);
        if (list->exact)
            SWAP_WHERE(nearer, list->slots[rank], list->slots[rank - 1], choosei, intw);
    }
}

KERNEL void recall_neighbor(const frame *f, int first, const selfw *self, GLOBAL float *entry,
                            vecw position, belief_list *list, int rank) {
    beliefw belief = recall_entry(f, entry, position);
    const maskw known = lessi(splati(NOBODY), belief.id), objects = is_object(belief.id);
    floatw square = vec_square(belief.offset);
    const maskw coincide = known & less(square, splat(TINY));
    if (anyw(coincide))
        belief.offset =
            vec_choose(coincide, hair_offset(f, first, belief.id, self->radius), belief.offset);
    if (anyw(objects)) recall_object(f, objects, self->sight, &belief, &square, list);

    SCRATCH neighborw *other = list->neighbors + rank;
    other->offset = belief.offset;
    other->velocity = belief.velocity;
    other->radius = belief.radius;
    other->share =
        list->shares ? choose(known, load_row(entry, ENTRY_SHARE), splat(0.5f)) : splat(0.5f);
    list->squares[rank] = choose(known & less(square, self->sight * self->sight),
                                 choose(list->in_order, splat(0.0f), square), splat(FAR));
    if (list->exact)
        list->slots[rank] = choosei(known, load_int_row(entry, ENTRY_SLOT), splati(-1));
    move_forward(list, rank);
}

/* What is not known exactly is taken to keep its velocity, and to want no other. */
KERNEL_APART void guess_plans(const frame *f, const belief_list *list, int ranks) {
    const workspace_layout at = tile_workspace(f);
    SCRATCH vecw *intents = (SCRATCH vecw *)(f->workspace + at.intents);
    SCRATCH glidew *glides = (SCRATCH glidew *)(f->workspace + at.glides);
    for (int rank = 0; rank < ranks; ++rank) {
        const maskw exact = lessi(splati(-1), list->slots[rank]);
        const intw slots = maxi(list->slots[rank], splati(0));
        const vecw velocity = list->neighbors[rank].velocity;
        if (world_traits(f) & READS_INTENT)
            intents[rank] = vec_choose(exact, intent_of(f, slots), velocity);
        if (!(world_traits(f) & INERTIAL)) continue;
        const glidew glide = gather_glide(f, slots);
        const vecw coasted =
            vec_scale(velocity, splat(time_of_slice(f->params) * (float)f->params->slice));
        glides[rank].moved = vec_choose(exact, glide.moved, coasted);
        glides[rank].velocity = vec_choose(exact, glide.velocity, velocity);
    }
}

KERNEL_APART void recall_neighbors(const frame *f, int first, const selfw *self,
                                   surroundings *seen) {
    const workspace_layout at = tile_workspace(f);
    GLOBAL float *memory = tile_memory(f, first);
    const kitw kit = tile_kit(f, first);
    const intw wanted = column_ints_at(f, COLUMN_MAX_NEIGHBORS, first);
    const maskw in_order = equali(load_int_row(memory, HEAD_STEP), splati(f->params->step)) &
                           notw(lessi(wanted, memory_size_of(f, first, &kit)));
    belief_list list = {(SCRATCH neighborw *)(f->workspace + at.neighbors),
                        f->workspace + at.keys,
                        (SCRATCH intw *)(f->workspace + at.found),
                        f->params->memory.shares,
                        needs_slots(f),
                        (SCRATCH fencew *)(f->workspace + at.fences),
                        0,
                        in_order};
    const vecw position = believed_position_of(f, first);
    int count = 0;
    for (; !is_past_the_entries(f, memory, count); ++count)
        recall_neighbor(f, first, self, entry_at(f, memory, count), position, &list, count);

    int ranks = 0;
    for (; ranks < count; ++ranks) {
        const maskw present =
            seen->lanes & lessi(splati(ranks), wanted) & less(list.squares[ranks], splat(FAR));
        if (!anyw(present)) break;
        list.neighbors[ranks].present = present;
    }
    if (list.exact) guess_plans(f, &list, ranks);
    seen->neighbor_count = ranks;
    seen->fences = list.fences;
    seen->fence_count = list.fence_count;
}

KERNEL void believe_of_self(const frame *f, int first, selfw *self) {
    const kitw kit = tile_kit(f, first);
    const vecw error = load_rows(tile_memory(f, first), HEAD_VELOCITY_ERROR(DIMENSIONS));
    self->offset_error = 3.0f * kit_value(&kit, KIT_range_noise);
    self->velocity_error = 3.0f * kit_value(&kit, KIT_velocity_noise);
    self->velocity = vec_choose(less(splat(0.0f), self->velocity_error),
                                vec_add(self->velocity, error), self->velocity);
}

/* To the point that it steers for. */
KERNEL vecw believed_way(const frame *f, int first, vecw way) {
    const kitw kit = tile_kit(f, first);
    const sensorw sensor = tile_sensor(f, first, &kit, splati(0));
    floatw normals[DIMENSIONS], range;
    FOR_EACH_AXIS (axis)
        normals[axis] = load_row(tile_memory(f, first), HEAD_GOAL_NORMALS(DIMENSIONS) + axis);
    if (anyw(sensor.blurs)) way = blur_offset(&sensor, way, vec_length(way), normals, &range);
    return f->params->most_fences && f->params->routing
               ? way_round_boxes(f, first, column_at(f, COLUMN_RADIUS, first), way)
               : way;
}

KERNEL surroundings believe(const frame *f, int first, maskw lanes, selfw *self) {
    if (f->params->slice == 0) {
        if (!f->params->memory.measured) observe_tile(f, first);
        remember_tile(f, first);
    }
    believe_of_self(f, first, self);
    surroundings seen = empty_surroundings(f, lanes);
    if (!(world_traits(f) & LOOKS)) return seen;
    /* A copy, so that the rest of the stage can keep `seen` in registers. */
    surroundings recalled = seen;
    recall_neighbors(f, first, self, &recalled);
    seen = recalled;
    look_at_map(f, self, &seen);
    return seen;
}

#endif
