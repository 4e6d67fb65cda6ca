/* The three stages of an expansion, each for the tile of slots from `first` on. */
#ifndef THRONG_KERNELS_PLANNING_STAGES_H
#define THRONG_KERNELS_PLANNING_STAGES_H

#include "kernels/planning/cell.h"
#include "kernels/planning/sweep.h"

typedef struct {
    const plan_params *params;
    GLOBAL const float *parents;
    GLOBAL float *slots;
    GLOBAL const float *samples;
    GLOBAL float *field;
    GLOBAL const float *guide;
} plan_frame;

/* Where a tile's lanes come from. */
typedef struct {
    int parent, sample; /* of the first lane */
    intw later;         /* by how many parents each lane is */
} tile_origin;

KERNEL GLOBAL float *slot_row(const plan_frame *f, int row, int first) {
    return f->slots + (size_t)row * (size_t)f->params->slot_stride + first;
}

KERNEL intw slot_ints(const plan_frame *f, int row, int first) {
    return as_intw(loadf(slot_row(f, row, first)));
}

KERNEL void store_slot_ints(const plan_frame *f, int row, int first, intw value) {
    storef(slot_row(f, row, first), as_floatw(value));
}

KERNEL floatw sample_word(const plan_frame *f, int row, int sample) {
    return loadf(f->samples + (size_t)row * (size_t)f->params->sample_stride + sample);
}

KERNEL tile_origin origin_of(const plan_frame *f, int first) {
    const int parent = first / f->params->samples, sample = first - parent * f->params->samples;
    const tile_origin origin = {parent, sample, as_intw(sample_word(f, SAMPLE_PARENT, sample))};
    return origin;
}

KERNEL floatw parent_word(const plan_frame *f, const tile_origin *origin, int row) {
    GLOBAL const float *words = f->parents + (size_t)row * (size_t)f->params->parent_stride;
    return permute(loadf(words + origin->parent), origin->later);
}

KERNEL statew parent_state(const plan_frame *f, int model, const tile_origin *origin) {
    statew s;
    UNROLL
    for (int i = 0; i < MOST_BUILT_IN_COMPONENTS; ++i)
        s.at[i] = i < shape_of(f->params, model).components && i < f->params->kept
                      ? parent_word(f, origin, NODE_STATE + i)
                      : splat(0.0f);
    unpack_carries(&s, as_intw(parent_word(f, origin, NODE_CARRY)));
    return s;
}

KERNEL statew slot_state(const plan_frame *f, int model, int first) {
    statew s;
    UNROLL
    for (int i = 0; i < MOST_BUILT_IN_COMPONENTS; ++i)
        s.at[i] = i < shape_of(f->params, model).components && i < f->params->kept
                      ? loadf(slot_row(f, SLOT_NODE + NODE_STATE + i, first))
                      : splat(0.0f);
    unpack_carries(&s, splati(0));
    return s;
}

KERNEL controlw tile_control(const plan_frame *f, const tile_origin *origin) {
    controlw u;
    UNROLL
    for (int i = 0; i < CONTROL_WORDS; ++i) u.word[i] = sample_word(f, i, origin->sample);
    return u;
}

KERNEL maskw valid_lanes(const plan_frame *f, int first) {
    return lessi(slot_ints(f, SLOT_FATE, first), splati(FATE_INVALID)) &
           lessi(lane_numbers(), splati(f->params->parents * f->params->samples - first));
}

KERNEL maskw within_bounds(const plan_params *p, model_shape shape, const statew *s) {
    maskw within = notw(no_lanes());
    UNROLL
    for (int i = 0; i < MOST_BUILT_IN_COMPONENTS; ++i)
        if (i < shape.components && (i != HEADING || !(shape.traits & HAS_HEADING)))
            within &= at_most(splat(p->low[i]), s->at[i]) & at_most(s->at[i], splat(p->high[i]));
    return within;
}

KERNEL void propagate_tile(const plan_frame *f, int model, int first) {
    const plan_params *p = f->params;
    const model_shape shape = shape_of(p, model);
    const tile_origin origin = origin_of(f, first);
    const controlw u = tile_control(f, &origin);
    statew s = parent_state(f, model, &origin);
    movew edge = move_of(splat(0.0f), splat(0.0f));
    maskw valid = notw(no_lanes());
    for (int i = 0; i < p->substeps_taken; ++i) {
        const movew part = advance(p, model, &s, &u, 1 / (float)p->substeps);
        edge = move_of(edge.cost + part.cost, edge.travel + part.travel);
        valid &= within_bounds(p, shape, &s);
    }
    valid &= less(edge.cost, splat(FAR));

    store_slot_ints(f, SLOT_FATE, first, choosei(valid, splati(FATE_VALID), splati(FATE_INVALID)));
    storef(slot_row(f, SLOT_EDGE_COST, first), edge.cost);
    storef(slot_row(f, SLOT_TRAVEL, first), choose(valid, edge.travel, splat(0.0f)));
    storef(slot_row(f, SLOT_NODE + NODE_COST, first),
           parent_word(f, &origin, NODE_COST) + edge.cost);
    storef(slot_row(f, SLOT_NODE + NODE_LINK, first), parent_word(f, &origin, NODE_LINK));
    store_slot_ints(f, SLOT_NODE + NODE_CARRY, first, pack_carries(&s, shape.axes));
    UNROLL
    for (int i = 0; i < MOST_BUILT_IN_COMPONENTS; ++i)
        if (i < shape.components && i < p->written)
            storef(slot_row(f, SLOT_NODE + NODE_STATE + i, first), s.at[i]);
}

KERNEL void collide_tile(const plan_frame *f, int model, int first) {
    const plan_params *p = f->params;
    if (shape_of(p, model).axes < 2 || !p->obstacles.count) return;
    const tile_origin origin = origin_of(f, first);
    const plan_edgew edge = {parent_state(f, model, &origin), slot_state(f, model, first),
                             tile_control(f, &origin), loadf(slot_row(f, SLOT_TRAVEL, first)),
                             origin.later};
    const maskw near = may_touch(p, f->field, valid_lanes(f, first), &edge);
    if (!anyw(near)) return;
    intw culprit = splati(0);
    const maskw touching = find_touching(p, model, f->field, near, &edge, &culprit);
    store_slot_ints(f, SLOT_RANK, first, culprit);
    store_slot_ints(f, SLOT_FATE, first,
                    choosei(touching, splati(FATE_COLLIDED), slot_ints(f, SLOT_FATE, first)));
}

/* For components that lie `stride` words apart. Gives the straight distance to the goal too. */
KERNEL maskw meets_goal(const plan_params *p, GLOBAL const float *state, int stride,
                        floatw *distance) {
    floatw square = splat(0.0f);
    maskw meets = notw(no_lanes());
    for (int i = 0; i < p->kept; ++i) {
        if (i >= p->axes && p->tolerance[i] >= FAR) continue;
        const floatw value = loadf(state + (size_t)i * (size_t)stride);
        const floatw miss =
            i == HEADING && p->has_heading ? turn_to_goal(p, as_intw(value)) : value - p->goal[i];
        if (i < p->axes) square += miss * miss;
        meets &= less(absw(miss), splat(p->tolerance[i]));
    }
    *distance = sqrtw(square);
    return meets & less(*distance, splat(p->goal_radius));
}

/* A user's callbacks leave an estimate, and the rank IN_GOAL where their own goal test holds. */
KERNEL void assess_tile(const plan_frame *f, int model, int first) {
    const plan_params *p = f->params;
    const maskw valid = valid_lanes(f, first);
    if (!anyw(valid)) return;
    const statew s = slot_state(f, model, first);
    floatw distance;
    GLOBAL const float *state = slot_row(f, SLOT_NODE + NODE_STATE, first);
    maskw arrives = meets_goal(p, state, p->slot_stride, &distance);
    distance = maxw(distance - p->goal_radius, splat(0.0f));
#if DIMENSIONS == 2
    if (p->guided)
        distance = maxw(distance, guided_distance(&p->raster, f->guide, position_of(&s)));
#endif
    floatw rest = estimate(p, model, &s, minw(distance, splat(1e12f)));
    if (model == MODEL_OWN) {
        rest = loadf(slot_row(f, SLOT_ESTIMATE, first));
        arrives |= equali(slot_ints(f, SLOT_RANK, first), splati(IN_GOAL));
    }
    rest = choose(less(distance, splat(FAR / 2)), clampw(rest, 0.0f, FAR), splat(FAR));
    rest = choose(arrives, splat(0.0f), rest);
    const floatw cost = clampw(loadf(slot_row(f, SLOT_NODE + NODE_COST, first)), 0.0f, FAR);
    const intw rank = as_signed(rank_of(cost, rest * p->weight));

    const cell_keyw key = cell_key(p, state, p->slot_stride);
    store_slot_ints(
        f, SLOT_FATE, first,
        choosei(valid, as_signed(key.second) & p->shard_mask, slot_ints(f, SLOT_FATE, first)));
    /* Arrivals have cells of their own, so that only a cheaper one can prune one. */
    store_slot_ints(f, SLOT_KEY, first,
                    as_signed(key.first) ^ choosei(arrives, splati(2), splati(0)));
    store_slot_ints(f, SLOT_KEY + 1, first, as_signed(key.second));
    store_slot_ints(f, SLOT_RANK, first, choosei(arrives, rank | IN_GOAL, rank));
    storef(slot_row(f, SLOT_ESTIMATE, first), rest);
}

#endif
