/* Obstacles in space: finding the spheres and boxes near a tile. */
#ifndef THRONG_KERNELS_OBSTACLES_SOLIDS_H
#define THRONG_KERNELS_OBSTACLES_SOLIDS_H

#include "kernels/obstacles/nearby.h"
#include "kernels/obstacles/rounded_box.h"

typedef struct {
    GLOBAL const tree_node *tree;
    GLOBAL const solid_record *records;
    int most_in_range;
} obstacle_index;

KERNEL obstacle_index open_obstacles(const obstacle_shape *shape, GLOBAL float *buffer) {
    const obstacle_index index = {(GLOBAL const tree_node *)floats_at(buffer, shape->tree),
                                  (GLOBAL const solid_record *)floats_at(buffer, shape->records),
                                  shape->most_in_range};
    return index;
}

KERNEL solidw solid_from(GLOBAL const solid_record *record, vecw position) {
    const solidw solid = {vec_sub(vec_splat(record->low), position),
                          vec_sub(vec_splat(record->high), position), splat(record->radius)};
    return solid;
}

KERNEL solidw gather_solid(GLOBAL const float *quads, intw items, vecw position) {
    const quadw low = gather_quads(quads, items * 2), high = gather_quads(quads + 4, items * 2);
    const solidw solid = {vec_sub(VEC(low.a, low.b, low.c), position),
                          vec_sub(VEC(high.a, high.b, high.c), position), low.d};
    return solid;
}

KERNEL solidw load_solid(const nearby_obstacles *solids, int rank, vecw position) {
    return gather_solid(solids->quads, solids->ranked[rank].slot, position);
}

/* The spheres and boxes that are nearer than `range`. */
KERNEL nearby_obstacles find_obstacles(const obstacle_index *index, maskw lanes, vecw position,
                                       floatw range, SCRATCH rankedw *ranked) {
    ranking list = {ranked, 0, index->most_in_range};
    int next = 0;
    for (int item; (item = next_item_near(index->tree, &next, lanes, position, range)) >= 0;) {
        const solidw solid = solid_from(index->records + item, position);
        const rankedw entry = {square_to_solid(&solid, vec_zero()), splati(item), splati(item)};
        const maskw wanted = lanes & less(distance_to_solid(&solid, vec_zero()), range);
        if (anyw(wanted)) rank_entry(&list, wanted, entry);
    }
    const nearby_obstacles found = {list.length, ranked, (GLOBAL const float *)index->records};
    return found;
}

/* To the nearest point of a sphere or box, from where the agent is after it has `moved`. */
KERNEL vecw obstacle_offset(const nearby_obstacles *solids, int rank, vecw position, vecw moved) {
    const solidw solid = load_solid(solids, rank, position);
    const vecw to_core = offset_to_core(&solid, moved);
    return vec_ahead(to_core, vec_unit(to_core), -solid.radius);
}

#endif
