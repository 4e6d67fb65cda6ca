/* A kernel's view of the world: its buffers, and the columns in them. */
#ifndef THRONG_KERNELS_STEP_FRAME_H
#define THRONG_KERNELS_STEP_FRAME_H

#include "kernels/hash/build.h"
#include "kernels/metrics/tally.h"
#include "kernels/step/params.h"

#define BUFFER_FIELD(name, id) GLOBAL float *name;
typedef struct {
    const step_params *params;
    THRONG_BUFFERS(BUFFER_FIELD)
    SCRATCH floatw *workspace; /* this worker's own */
    tally *counts;             /* likewise */
    int worker, workers;
    bool plain; /* all run the default algorithm, with no feature; a constant in each kernel */
} frame;
#undef BUFFER_FIELD

/* For a call that is not inlined. Given the frame itself, it might change `plain` for all that GCC
 * knows, and the plain kernel would keep the code of every feature. PoCL cannot pass such a copy.
 */
#ifdef __OPENCL_VERSION__
#define APART(f) (f)
#else
#define APART(f) ((const frame[]){*(f)})
#endif

KERNEL bool has_feature(const frame *f, int feature) {
    return !f->plain && f->params->features & IN_SCOPE(FEATURES, feature);
}

/* Those of any agent's algorithm. */
KERNEL int world_traits(const frame *f) {
    return f->plain ? traits_of(0) : IN_SCOPE(TRAITS, f->params->traits);
}

KERNEL bool world_has_obstacles(const frame *f) {
    return IN_SCOPE(SCENERY, SCENERY_OBSTACLES) && f->params->obstacles.count;
}

KERNEL bool world_has_objects(const frame *f) {
    return IN_SCOPE(SCENERY, SCENERY_OBJECTS) && f->params->object_count;
}

KERNEL bool varies(const frame *f, int column) {
    if (column < FIRST_METRIC_COLUMN) return is_always_kept(column, DIMENSIONS);
    return f->params->varying & IN_SCOPE(COLUMNS, COLUMN_BIT(column));
}

KERNEL GLOBAL float *column_floats(const frame *f, int column) {
    return floats_at(f->columns, f->params->column[column]);
}

KERNEL GLOBAL int *column_ints(const frame *f, int column) {
    return ints_at(f->columns, f->params->column[column]);
}

KERNEL GLOBAL float *spare_floats(const frame *f, int column) {
    return floats_at(f->columns, spare_line(f->params, column));
}

KERNEL floatw column_at(const frame *f, int column, int first) {
    if (varies(f, column)) return loadf(column_floats(f, column) + first);
    return as_floatw(splati(shared_value(f->params, column)));
}

KERNEL intw column_ints_at(const frame *f, int column, int first) {
    if (varies(f, column)) return loadi(column_ints(f, column) + first);
    return splati(shared_value(f->params, column));
}

KERNEL floatw column_gather(const frame *f, int column, intw slots) {
    if (varies(f, column)) return gatherf(column_floats(f, column), slots);
    return as_floatw(splati(shared_value(f->params, column)));
}

KERNEL intw column_gather_ints(const frame *f, int column, intw slots) {
    return as_intw(column_gather(f, column, slots));
}

/* One agent's value in all lanes. */
KERNEL floatw column_of(const frame *f, int column, int slot) {
    if (varies(f, column)) return splat(column_floats(f, column)[slot]);
    return as_floatw(splati(shared_value(f->params, column)));
}

KERNEL vecw column_vec(const frame *f, int column, int first) {
    return VEC(column_at(f, column, first), column_at(f, column + 1, first),
               column_at(f, column + 2, first));
}

KERNEL vecw column_gather_vec(const frame *f, int column, intw slots) {
    return VEC(column_gather(f, column, slots), column_gather(f, column + 1, slots),
               column_gather(f, column + 2, slots));
}

KERNEL vecw spare_vec(const frame *f, int column, int first) {
    return VEC(loadf(spare_floats(f, column) + first), loadf(spare_floats(f, column + 1) + first),
               loadf(spare_floats(f, column + 2) + first));
}

KERNEL vecw spare_vec_of(const frame *f, int column, int slot) {
    return VEC(splat(spare_floats(f, column)[slot]), splat(spare_floats(f, column + 1)[slot]),
               splat(spare_floats(f, column + 2)[slot]));
}

KERNEL vecw spare_gather_vec(const frame *f, int column, intw slots) {
    return VEC(gatherf(spare_floats(f, column), slots), gatherf(spare_floats(f, column + 1), slots),
               gatherf(spare_floats(f, column + 2), slots));
}

/* Does nothing for a column that has no memory. */
KERNEL void store_if_kept(const frame *f, int column, int first, floatw value) {
    if (varies(f, column)) storef(column_floats(f, column) + first, value);
}

KERNEL void store_vec(const frame *f, int column, int first, vecw value) {
    FOR_EACH_AXIS (axis) storef(column_floats(f, column + axis) + first, vec_axis(value, axis));
}

KERNEL void store_spare_vec(const frame *f, int column, int first, vecw value) {
    FOR_EACH_AXIS (axis) storef(spare_floats(f, column + axis) + first, vec_axis(value, axis));
}

KERNEL point_hash agent_hash(const frame *f) {
    point_hash hash = open_hash(&f->params->agents, f->work);
    FOR_EACH_AXIS (axis) hash.axes[axis] = column_floats(f, COLUMN_POSITION + axis);
    return hash;
}

/* Neighbours are read from quads, which take far fewer loads than columns would. */
KERNEL GLOBAL float *motion_quads(const frame *f, int bank, int part) {
    return floats_at(f->work, f->params->motion[bank][part]);
}

KERNEL void store_motion(const frame *f, int bank, int first, vecw position, vecw velocity) {
    const quadw level = {position.x, position.y, velocity.x, velocity.y};
    store_quads(motion_quads(f, bank, 0) + 4 * (size_t)first, level);
#if DIMENSIONS == 3
    const quadw upright = {position.z, velocity.z, splat(0.0f), splat(0.0f)};
    store_quads(motion_quads(f, bank, 1) + 4 * (size_t)first, upright);
#endif
}

KERNEL void gather_motion(const frame *f, int bank, intw slots, vecw *position, vecw *velocity) {
    const quadw level = gather_quads(motion_quads(f, bank, 0), slots);
    IN_SPACE(const quadw upright = gather_quads(motion_quads(f, bank, 1), slots);)
    *position = VEC(level.a, level.b, upright.a);
    *velocity = VEC(level.c, level.d, upright.b);
}

/* A large swarm streams through more arrays than the hardware prefetcher follows. Searches read the
 * next block of the hash too, so what they read is asked for that much earlier. */
enum { OWN_LEAD = 128, SEARCH_LEAD = 3072 };

KERNEL int slot_ahead(const frame *f, int first, int lead) {
    return LESSER(first + lead, f->params->agents.count);
}

KERNEL void fetch_hash_early(const frame *f, int first) {
    const point_hash hash = agent_hash(f);
    const int slot = slot_ahead(f, first, SEARCH_LEAD);
    FOR_EACH_AXIS (axis) fetch_early(hash.axes[axis] + slot);
    fetch_early(hash.cell_ends + slot);
}

/* For a search among both the old and the new positions. */
KERNEL void fetch_sweeps_early(const frame *f, int first) {
    fetch_hash_early(f, first);
    FOR_EACH_AXIS (axis)
        fetch_early(spare_floats(f, COLUMN_POSITION + axis) + slot_ahead(f, first, SEARCH_LEAD));
}

KERNEL void fetch_columns_early(const frame *f, int first, int from, int end) {
    const int slot = slot_ahead(f, first, OWN_LEAD);
    UNROLL
    for (int column = from; column < end; ++column)
        if (column >= FIRST_METRIC_COLUMN || varies(f, column))
            fetch_early(column_floats(f, column) + slot);
}

/* The lanes of a tile that hold an agent, as opposed to padding. */
KERNEL maskw filled_lanes(const frame *f, int first) {
    return lanes_below(first, f->params->agents.count);
}

KERNEL maskw gone_lanes(const frame *f, int first) {
    return has_flag(column_ints_at(f, COLUMN_FLAGS, first), FLAG_GONE);
}

KERNEL maskw ghost_lanes(const frame *f, int first) {
    return has_flag(column_ints_at(f, COLUMN_FLAGS, first), FLAG_GHOST);
}

KERNEL maskw owned_lanes(const frame *f, int first) {
    return filled_lanes(f, first) & notw(ghost_lanes(f, first));
}

/* Those that act. */
KERNEL maskw present_lanes(const frame *f, int first) {
    return filled_lanes(f, first) &
           notw(has_flag(column_ints_at(f, COLUMN_FLAGS, first), FLAG_GONE | FLAG_GHOST));
}

/* The index of each lane's tour and notes, and 0 for the other lanes. */
KERNEL intw seats_of(const frame *f, int first, maskw lanes) {
    return choosei(lanes,
                   loadi(column_ints(f, varies(f, COLUMN_SEAT) ? COLUMN_SEAT : COLUMN_ID) + first),
                   splati(0));
}

KERNEL maskw border_lanes(const frame *f, int first) {
    return filled_lanes(f, first) &
           lessi(loadi(column_ints(f, COLUMN_SEAT) + first), splati(f->params->border.rows));
}

KERNEL bool is_in_pass(const frame *f, int first) {
    const int pass = f->params->border.pass;
    if (pass == PASS_ALL) return true;
    if (!anyw(border_lanes(f, first))) return pass == PASS_INTERIOR;
    return pass == PASS_BORDER && anyw(owned_lanes(f, first));
}

/* For the avoid stage. Other tiles are writing their flags, but the spare bank has them as they
 * were before the sort. */
KERNEL intw flags_of_others(const frame *f, intw slots) {
    const intw unsorted = as_intw(gatherf(floats_at(f->work, f->params->agents.order), slots));
    return as_intw(gatherf(spare_floats(f, COLUMN_FLAGS), unsorted));
}

#endif
