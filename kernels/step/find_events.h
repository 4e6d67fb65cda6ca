/* The events stage. A tile first sifts the agents round it for the few pairs in which a condition
 * may have changed. Those are then judged in full, with a pair in each lane. The host puts the
 * records in order. In a survey nobody moves, and only the flags of those that leave fall. */
#ifndef THRONG_KERNELS_STEP_FIND_EVENTS_H
#define THRONG_KERNELS_STEP_FIND_EVENTS_H

#include "kernels/events/conditions.h"
#include "kernels/hash/walk.h"
#include "kernels/step/outliers.h"
#include "kernels/tours/stops.h"

enum { SIEVE_SIZE = LANES == 1 ? 8 : 64, SIFTED_CAPACITY = 16 * LANES };

/* The pairs that wait to be judged. */
typedef struct {
    int own[SIFTED_CAPACITY + (SIEVE_SIZE + 1) * LANES],
        others[SIFTED_CAPACITY + (SIEVE_SIZE + 1) * LANES];
    int count;
} sifted_pairs;

KERNEL maskw is_watched(intw flags) { return has_flag(flags, FLAG_WATCHED); }
KERNEL maskw is_leaving(intw flags) { return has_flag(flags, FLAG_GONE | FLAG_LEAVING); }

/* All are equal spheres with equal sensors, and none comes or goes. The two agents of a pair then
 * have the same events, and the earlier finds them for both. */
KERNEL bool are_alike(const frame *f) {
    const event_shape *events = &f->params->events;
    return !events->turnover && !events->swept && !has_feature(f, FEATURE_SHAPES) &&
           !varies(f, COLUMN_RADIUS) && !varies(f, COLUMN_KIT) && !f->params->outliers.count;
}

KERNEL floatw detection_radius_of(const frame *f, intw slots) {
    const kitw kit = gather_kits(f, slots);
    return kit_value(&kit, KIT_detection_radius);
}

KERNEL maskw ghosts_among(const frame *f, intw slots) {
    return varies(f, COLUMN_SEAT) ? has_flag(column_gather_ints(f, COLUMN_FLAGS, slots), FLAG_GHOST)
                                  : no_lanes();
}

KERNEL void open_pair(const frame *f, maskw lanes, intw slots, pairw *pair) {
    const intw flags = f->params->events.turnover ? column_gather_ints(f, COLUMN_FLAGS, slots)
                                                  : splati(FLAG_WATCHED);
    pair->lanes = lanes;
    pair->agent = column_gather_ints(f, COLUMN_ID, slots);
    pair->detection_radius = detection_radius_of(f, slots);
    pair->self[0] = gather_body(f, slots, false);
    pair->self[1] = gather_body(f, slots, true);
    pair->watched = is_watched(flags);
    pair->leaves = is_leaving(flags);
    pair->is_ghost[0] = ghosts_among(f, slots);
}

KERNEL intw load_private(const int *values) {
    int_lanes found;
    UNROLL
    for (int lane = 0; lane < LANES; ++lane) found.lane[lane] = values[lane];
    return found.wide;
}

/* Takes whole tiles of pairs off the end of the list, or with `all` the rest too. */
KERNEL_APART void judge_sifted(const frame *f, sifted_pairs *sifted, bool all) {
    while (sifted->count >= LANES || (all && sifted->count > 0)) {
        const int first = GREATER(sifted->count - LANES, 0);
        const maskw lanes = lanes_below(first, sifted->count);
        const intw others = choosei(lanes, load_private(sifted->others + first), splati(0));
        pairw pair;
        open_pair(f, lanes, choosei(lanes, load_private(sifted->own + first), splati(0)), &pair);
        pair.other = column_gather_ints(f, COLUMN_ID, others);
        pair.is_ghost[1] = ghosts_among(f, others);
        pair.others[0] = gather_body(f, others, false);
        pair.others[1] = gather_body(f, others, true);
        if (f->params->events.turnover) {
            const intw flags = column_gather_ints(f, COLUMN_FLAGS, others);
            pair.watched &= is_watched(flags);
            pair.leaves |= is_leaving(flags);
        }
        judge_pairs(f, &pair, COLLISION_BIT, are_alike(f));
        sifted->count = first;
    }
}

typedef struct {
    vecw from, to;
    floatw radius, detection_radius;
    floatw nearest;     /* the least squared distance to another centre after the step */
    maskw changing;     /* new or leaving, so that any condition that holds makes an event */
    thresholdsw usual;  /* for another of the same radius */
    floatw least, most; /* the squared distances before the step that this pass is for */
} sievew;

/* Has the sign bit if they lie on two sides of the threshold. */
KERNEL intw crossing(floatw before, floatw after, floatw threshold) {
    return as_intw(before - threshold) ^ as_intw(after - threshold);
}

/* The lanes whose pair with one other agent is due. `alike` is a constant at each call. */
KERNEL maskw sift_pair(const frame *f, int first, maskw lanes, sievew *sieve, int slot,
                       bool alike) {
    const point_hash hash = agent_hash(f);
    const vecw from = vec_sub(hash_point(&hash, slot), sieve->from),
               to = vec_sub(spare_vec_of(f, COLUMN_POSITION, slot), sieve->to);
    const floatw before = vec_square(from), after = vec_square(to);
    lanes &= alike ? lanes_below(first, slot) : notw(equali(lane_numbers(), splati(slot - first)));
    sieve->nearest = choose(lanes, minw(sieve->nearest, after), sieve->nearest);
    const thresholdsw below = alike ? sieve->usual
                                    : thresholds_of(f, sieve->detection_radius, sieve->radius,
                                                    column_of(f, COLUMN_RADIUS, slot));
    maskw due =
        lessi(crossing(before, after, below.detection) | crossing(before, after, below.warning) |
                  crossing(before, after, below.collision),
              splati(0));
    if (alike) return lanes & due;

    lanes &= at_most(sieve->least, before) & less(before, sieve->most);
    const bool subtle = f->params->events.swept || has_feature(f, FEATURE_SHAPES);
    const intw flags = splati(column_ints(f, COLUMN_FLAGS)[slot]);
    const floatw least = subtle ? segment_square(from, to) : minw(before, after);
    due |= (sieve->changing | notw(is_watched(flags)) | is_leaving(flags)) &
           less(least, maxw(below.detection, below.warning));
    if (subtle)
        due |= less(least, has_feature(f, FEATURE_MESHES) ? maxw(below.detection, below.collision)
                                                          : below.collision);
    return lanes & due;
}

/* No branch depends on a pair, since none could be foreseen. */
KERNEL void sift_batch(const frame *f, int first, maskw group, sievew *sieve, int *slots, int count,
                       bool alike, sifted_pairs *sifted) {
    for (int start = 0; start < count; start += SIEVE_SIZE) {
        maskw due[SIEVE_SIZE];
        int kept = 0;
        for (int i = start; i < LESSER(start + SIEVE_SIZE, count); ++i) {
            const int slot = slots[i];
            const maskw lanes = sift_pair(f, first, group, sieve, slot, alike);
            due[kept] = lanes;
            slots[kept] = slot;
            kept += anyw(lanes);
        }
        int length = sifted->count;
        for (int i = 0; i < kept; ++i) {
            UNROLL
            for (int lane = 0; lane < LANES; ++lane) sifted->others[length + lane] = slots[i];
            length += append_lanes(sifted->own + length, first, due[i]);
        }
        sifted->count = length;
        if (length >= SIFTED_CAPACITY) judge_sifted(f, sifted, false);
    }
}

/* A sensor without a limit detects for as long as both are there. */
KERNEL floatw reach_of_conditions(const frame *f, const sievew *sieve, bool turnover) {
    const event_shape *events = &f->params->events;
    const maskw matters = less(sieve->detection_radius, splat(turnover ? FAR : UNLIMITED));
    const floatw detection =
        events->detections ? choose(matters, sieve->detection_radius, splat(0.0f)) : splat(0.0f);
    return maxw(detection + CONDITION_MARGIN, sieve->radius + events->warning_distance);
}

KERNEL void sift_agents(const frame *f, int first, maskw lanes, sievew *sieve,
                        sifted_pairs *sifted) {
    const step_params *params = f->params;
    const point_hash hash = agent_hash(f);
    const floatw held = maxw(reach_of_conditions(f, sieve, params->events.turnover),
                             splat(params->events.least_distance));
    /* Far from the origin, rounding can make a move longer than its speed allows. */
    const floatw move =
        vec_length(vec_sub(sieve->to, sieve->from)) + vec_length(sieve->from) * 0x1p-22f;
    const floatw reach = minw((held + move + params->outliers.usual_extent) * 1.001f, splat(1e13f));
    sieve->least = splat(0.0f), sieve->most = reach * reach;
    const bool alike = are_alike(f);
    int slots[BATCH_CAPACITY];
    hash_walk walk = start_walk(&hash, lanes, sieve->from, reach, alike ? first : 0);
    for (int count; (count = next_batch(&hash, &walk, slots)) >= 0;) {
        if (alike)
            sift_batch(f, first, walk.group, sieve, slots, count, true, sifted);
        else
            sift_batch(f, first, walk.group, sieve, slots, count, false, sifted);
    }
    sieve->least = sieve->most, sieve->most = splat(FAR);
    for (int next = 0, count; (count = next_outliers(f, &next, slots));)
        sift_batch(f, first, lanes, sieve, slots, count, false, sifted);
}

KERNEL void judge_objects(const frame *f, pairw *pair, sievew *sieve) {
    const step_params *params = f->params;
    const maskw watched = pair->watched;
    const bool turnover =
        params->events.turnover || params->events.watched_objects < params->object_count;
    const floatw reach =
        maxw(reach_of_conditions(f, sieve, turnover), splat(params->events.least_distance)) +
        vec_length(vec_sub(sieve->to, sieve->from));
    GLOBAL const tree_node *tree = object_tree(f->objects, params->object_count);
    int next = 0;
    for (int item; (item = next_item_near(tree, &next, pair->lanes, sieve->from, reach)) >= 0;) {
        pair->other = splati(FIRST_OBJECT + item);
        pair->others[0] = splat_object(f->objects, item, 0);
        pair->others[1] = splat_object(f->objects, item, !params->surveying);
        pair->watched = item < params->events.watched_objects ? watched : no_lanes();
        sieve->nearest =
            minw(sieve->nearest, vec_square(vec_sub(pair->others[1].position, sieve->to)));
        judge_pairs(f, pair, COLLISION_BIT, false);
    }
    pair->watched = watched;
}

KERNEL void judge_stops(const frame *f, pairw *pair, intw seats) {
    const maskw watched = pair->watched, leaves = pair->leaves;
    /* A survey can come before a new agent has a tour. */
    const maskw lanes = f->params->surveying ? pair->lanes & watched : pair->lanes;
    for (stopw stop = before_first_stop(f->tours, lanes, seats); next_stop(f->tours, &stop);) {
        pair->lanes = stop.lanes;
        pair->other = choosei(stop.lanes, stop.waypoint, splati(0)) + FIRST_WAYPOINT;
        pair->others[0] = pair->others[1] = ball_at(stop.at, stop.radius);
        pair->watched = watched & lessi(stop.since, splati(f->params->step));
        pair->leaves = leaves | equali(stop.state, splati(STOP_DROPPED));
        judge_pairs(f, pair, WAYPOINT_BIT, false);
    }
}

KERNEL_APART void judge_scenery(const frame *f, int first, maskw lanes, sievew *sieve) {
    pairw pair;
    open_pair(f, lanes, choosei(lanes, lane_numbers() + first, splati(0)), &pair);
    if (world_has_objects(f)) judge_objects(f, &pair, sieve);
    if (has_feature(f, FEATURE_TOURS)) judge_stops(f, &pair, seats_of(f, first, lanes));
}

KERNEL void run_find_events(const frame *f) {
    const point_hash hash = agent_hash(f);
    uint64_t *closeness = f->counts->value + TALLY_CENTRE_CLOSENESS;
    sifted_pairs sifted;
    sifted.count = 0;
    const span tiles = own_tiles(f);
    FOR_EACH (first, tiles) {
        /* Those that left in an earlier step are the hash's last. */
        const maskw lanes = lanes_below(first, hash.count - hash.sizes[hash.buckets]);
        if (!anyw(lanes)) continue;
        fetch_sweeps_early(f, first);
        const intw flags = column_ints_at(f, COLUMN_FLAGS, first);
        const kitw kit = tile_kit(f, first);
        const floatw radius = column_at(f, COLUMN_RADIUS, first),
                     detection_radius = kit_value(&kit, KIT_detection_radius);
        sievew sieve = {column_vec(f, COLUMN_POSITION, first),
                        spare_vec(f, COLUMN_POSITION, first),
                        radius,
                        detection_radius,
                        splat(FAR),
                        notw(is_watched(flags)) | is_leaving(flags),
                        thresholds_of(f, detection_radius, radius, radius),
                        splat(0.0f),
                        splat(FAR)};
        sift_agents(f, first, lanes, &sieve, &sifted);
        if (world_has_objects(f) || has_feature(f, FEATURE_TOURS)) {
            sievew copy = sieve;
            judge_scenery(f, first, lanes, &copy);
            sieve.nearest = copy.nearest;
        }
        const float nearest = lowest_of(lanes, sieve.nearest);
        if (nearest < FAR && !f->params->surveying)
            *closeness = GREATER(*closeness, closeness_of(square_root(nearest)));
    }
    judge_sifted(f, &sifted, true);
}

#endif
