/* The metrics stage. It sees only where agents were and where they are now, never what an
 * algorithm saw. In a survey, both are the same. */
#ifndef THRONG_KERNELS_STEP_MEASURE_H
#define THRONG_KERNELS_STEP_MEASURE_H

#include "kernels/metrics/agent_contacts.h"
#include "kernels/metrics/effort.h"
#include "kernels/metrics/object_contacts.h"
#include "kernels/step/schedule.h"

#if DIMENSIONS == 2
#include "kernels/metrics/edge_contacts.h"
#else
#include "kernels/metrics/solid_contacts.h"
#endif

KERNEL void fetch_for_measuring(const frame *f, int first) {
    fetch_sweeps_early(f, first);
    FOR_EACH_AXIS (axis)
        fetch_early(spare_floats(f, COLUMN_VELOCITY + axis) + slot_ahead(f, first, OWN_LEAD));
    fetch_columns_early(f, first, COLUMN_VELOCITY, COLUMN_CARRY);
    fetch_columns_early(f, first, COLUMN_FLAGS, COLUMN_FLAGS + 1);
    fetch_columns_early(f, first, COLUMN_PROGRESS_STEP, END_OF_METRIC_COLUMNS);
}

KERNEL void tally_obstacle_contacts(const frame *f, const sweepw *self, intw contacts) {
    if (f->params->surveying)
        f->counts->value[TALLY_INITIAL_OBSTACLE_OVERLAPS] += sum_lanes(contacts);
    else
        f->counts->value[TALLY_OBSTACLE_COLLISIONS] += sum_lanes(contacts);
    mark_touched(f, self->slot, lessi(splati(0), contacts));
}

KERNEL_APART void measure_objects(const frame *f, int first, maskw lanes, maskw fresh) {
    const step_params *params = f->params;
    const sweepw self = tile_sweep(f, first);
    const intw from = choosei(fresh, splati(0), splati(params->first_fresh_object));
    tally_obstacle_contacts(f, &self,
                            count_object_contacts(f->objects, params->object_count, lanes, self,
                                                  from, params->surveying));
}

KERNEL void measure_tile(const frame *f, int first) {
    fetch_for_measuring(f, first);
    const step_params *params = f->params;
    const intw flags = column_ints_at(f, COLUMN_FLAGS, first);
    const maskw just_arrived =
        equali(column_ints_at(f, COLUMN_PROGRESS_STEP, first), splati(params->step + 1));
    maskw lanes = filled_lanes(f, first) & (notw(has_flag(flags, FLAG_GONE)) | just_arrived);
    const sweepw self = tile_sweep(f, first);

    if (varies(f, COLUMN_RADIUS))
        find_agent_contacts(f, first, lanes, &self, true);
    else
        find_agent_contacts(f, first, lanes, &self, false);
    lanes &= notw(has_flag(flags, FLAG_GHOST));
    const maskw fresh = has_flag(flags, FLAG_FRESH);
    if (world_has_obstacles(f)) {
        const obstacle_index index = open_obstacles(&params->obstacles, f->obstacles);
        const intw from = choosei(fresh, splati(0), splati(params->first_fresh_obstacle));
        tally_obstacle_contacts(
            f, &self, count_obstacle_contacts(&index, lanes, &self, from, params->surveying));
    }
    if (world_has_objects(f)) measure_objects(APART(f), first, lanes, fresh);
    if (!params->surveying)
        add_effort(f, first, lanes & (notw(has_flag(flags, FLAG_ARRIVED)) | just_arrived), &self);
}

KERNEL void run_measure(const frame *f) {
    for (claim c = start_claims(CLAIM_MEASURE); claim_tiles(f, &c);)
        FOR_EACH (first, c.tiles) measure_tile(f, first);
}

/* Agents next to each other in storage are mostly close, so the least separation among such pairs
 * keeps the first search for the true least one small. */
KERNEL void run_bound_separation(const frame *f) {
    const point_hash hash = agent_hash(f);
    const int pairs = hash.count - hash.sizes[hash.buckets] - 1;
    const span tiles = share_of(f, f->worker, GREATER(pairs, 0), LANES);
    FOR_EACH (first, tiles) {
        const vecw apart = vec_sub(hash_points(&hash, first + 1), hash_points(&hash, first));
        note_separation(f->counts, lanes_below(first, pairs), vec_square(apart),
                        column_at(f, COLUMN_RADIUS, first) +
                            column_at(f, COLUMN_RADIUS, first + 1));
    }
}

#endif
