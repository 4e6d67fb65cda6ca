/* Which bodies an agent measures: the nearest that it detects. An object counts from its surface,
 * so that a crowd cannot hide a wall whose centre is far away. */
#ifndef THRONG_KERNELS_SENSING_DETECT_H
#define THRONG_KERNELS_SENSING_DETECT_H

#include "kernels/objects/detection.h"
#include "kernels/step/bodies.h"
#include "kernels/step/outliers.h"
#include "kernels/step/sense.h"

/* Times a gap, it ranks an object without a hit box behind every body that has one. */
#define AFTER_ALL_SOLIDS 1e17f

typedef struct {
    nearest_search search;
    floatw detection_radius;
    ranking list;
} detector;

KERNEL intw memory_size_of(const frame *f, int first, const kitw *kit) {
    const intw given = to_intw(kit_value(kit, KIT_memory_size));
    return mini(
        choosei(lessi(splati(0), given), given, column_ints_at(f, COLUMN_MAX_NEIGHBORS, first)),
        splati(f->params->memory.entries));
}

/* Returns the lanes in which it is not. */
KERNEL maskw rank_if_detected(const frame *f, detector *d, maskw lanes, intw slots, bool beyond) {
    const bodyw body = gather_body(f, slots, false);
    const vecw offset = vec_sub(body.position, d->search.position);
    const rankedw entry = {vec_square(offset), column_gather_ints(f, COLUMN_ID, slots), slots};
    lanes &= notw(equali(slots, d->search.slot));
    if (!beyond) lanes &= less(entry.square, d->search.range * d->search.range);
    const maskw detected = detects(f->meshes, lanes, d->detection_radius, &body, offset);
    if (anyw(detected)) rank_entry(&d->list, detected, entry);
    return lanes & notw(detected);
}

/* Those within the search's range, or else those beyond it. */
KERNEL void rank_batch(const frame *f, detector *d, maskw lanes, const int *slots, int count,
                       bool beyond) {
    const point_hash hash = agent_hash(f);
    for (int i = 0; i < count; ++i) {
        const floatw square = vec_square(vec_sub(hash_point(&hash, slots[i]), d->search.position));
        const maskw within = less(square, d->search.range * d->search.range);
        const maskw near = lanes & (beyond ? notw(within) : within) &
                           less(square, detection_square(d->detection_radius,
                                                         column_of(f, COLUMN_RADIUS, slots[i])));
        if (anyw(near)) rank_if_detected(f, d, near, splati(slots[i]), beyond);
    }
}

/* A small agent that is not detected can take the rank of a large one beyond it that is. Lanes
 * where that may have happened look at all in range. */
KERNEL void rank_agents(const frame *f, detector *d, maskw lanes, int ranks) {
    const nearest_search *search = &d->search;
    maskw missed = no_lanes(), full = no_lanes();
    for (int rank = 0; rank < ranks; ++rank) {
        missed |= rank_if_detected(f, d, lanes, search->found[rank], false);
        full |= equali(search->wanted, splati(rank + 1)) &
                notw(equali(search->found[rank], search->slot));
    }
    const maskw again = missed & full;
    for (int rank = 0; rank < d->list.length; ++rank)
        d->list.entries[rank].square = choose(again, splat(FAR), d->list.entries[rank].square);

    const point_hash hash = agent_hash(f);
    int slots[BATCH_CAPACITY];
    hash_walk walk = start_walk(&hash, again, search->position, search->range, 0);
    for (int count; (count = next_batch(&hash, &walk, slots)) >= 0;)
        rank_batch(f, d, walk.group, slots, count, false);
    for (int next = 0, count; (count = next_outliers(f, &next, slots));)
        rank_batch(f, d, lanes, slots, count, true);
}

KERNEL void rank_objects(const frame *f, detector *d, maskw lanes) {
    GLOBAL const tree_node *tree = object_tree(f->objects, f->params->object_count);
    const floatw range = d->detection_radius + 2 * CONDITION_MARGIN;
    floatw reach = range;
    int next = 0;
    for (int item; (item = next_item_near(tree, &next, lanes, d->search.position, reach)) >= 0;) {
        const bodyw body = splat_object(f->objects, item, 0);
        const hit_boxw hit = hit_box_of(&body);
        const vecw offset = vec_sub(body.position, d->search.position);
        const floatw gap = maxw(distance_to_hit_box(&hit, offset), splat(0.0f));
        const rankedw entry = {choose(is_solid(&body), gap * gap, (gap + 1.0f) * AFTER_ALL_SOLIDS),
                               splati(FIRST_OBJECT + item), d->search.slot};
        const maskw detected = detects(f->meshes, lanes, d->detection_radius, &body, offset);
        if (!anyw(detected)) continue;
        rank_entry(&d->list, detected, entry);
        if (d->list.length == d->list.capacity)
            reach = minw(range, sqrtw(d->list.entries[d->list.length - 1].square) * 1.001f);
    }
}

KERNEL_APART int rank_bodies(const frame *f, nearest_search given, maskw lanes,
                             floatw detection_radius, int ranks) {
    const nearest_search *search = &given;
    lanes &= lessi(splati(0), search->wanted);
    if (!anyw(lanes)) return 0;
    detector d = {*search,
                  detection_radius,
                  {search->ranked, 0, (int)highest_of(lanes, to_floatw(search->wanted))}};
    rank_agents(f, &d, lanes, ranks);
    if (world_has_objects(f)) rank_objects(f, &d, lanes);
    for (int rank = 0; rank < d.list.length; ++rank) {
        const rankedw entry = d.list.entries[rank];
        const maskw counts =
            lanes & lessi(splati(rank), search->wanted) & less(entry.square, splat(FAR));
        search->found[rank] = choosei(counts, entry.slot, search->slot);
        search->keys[rank] = choosei(counts, entry.id, splati(NOBODY));
    }
    return d.list.length;
}

/* Fills `search->found`, and returns its number of ranks. Where all are equal spheres, the last
 * ranks may lie a rounding out of range. An object has the lane's own slot there, and its id in
 * `search->keys`. */
KERNEL int find_detected(const frame *f, int first, nearest_search *search, maskw lanes,
                         const kitw *kit) {
    const floatw detection_radius = kit_value(kit, KIT_detection_radius);
    search->wanted = mini(search->wanted, memory_size_of(f, first, kit));
    search->range = minw((detection_radius + f->params->outliers.usual_radius + CONDITION_MARGIN) *
                             ROUNDING_MARGIN,
                         splat(1e13f));
    const int ranks = find_neighbors(f, first, lanes, search);
    if (!world_has_objects(f) && !varies(f, COLUMN_RADIUS) && !has_feature(f, FEATURE_SHAPES))
        return ranks;
    return rank_bodies(f, *search, lanes, detection_radius, ranks);
}

#endif
