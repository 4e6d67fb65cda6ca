/* Measuring: writes a memory's header, and as its first entries the bodies that the agent samples
 * in this step. */
#ifndef THRONG_KERNELS_SENSING_OBSERVE_H
#define THRONG_KERNELS_SENSING_OBSERVE_H

#include "kernels/sensing/detect.h"
#include "kernels/sensing/memory.h"
#include "kernels/step/schedule.h"

/* Where each lane's memory of the last step starts. */
KERNEL intw old_memory_of(const frame *f, int first, maskw *remembers) {
    const intw slot = column_ints_at(f, COLUMN_MEMORY, first) - 1;
    *remembers = present_lanes(f, first) & lessi(splati(-1), slot);
    return MEMORY_AT(&f->params->memory, choosei(*remembers, slot, splati(0)));
}

/* A new agent samples at once. */
KERNEL intw step_of_sample(const frame *f, int first, const kitw *kit) {
    maskw remembers;
    const intw old = old_memory_of(f, first, &remembers), now = splati(f->params->step);
    const maskw waits = remembers & notw(samples_at(kit, f->params->step));
    return anyw(waits)
               ? choosei(waits, as_intw(gatherf(row_at(f->old_memory, HEAD_STEP), old)), now)
               : now;
}

typedef struct {
    intw id;
    vecw position, velocity;
    floatw radius, share;
} targetw;

/* An object leaves all avoidance to the agent. */
KERNEL_APART targetw with_objects(const frame *f, maskw lanes, intw numbers, targetw target) {
    const bodyw body = gather_object(f->objects, numbers, 0);
    target.id = choosei(lanes, numbers + FIRST_OBJECT, target.id);
    target.position = vec_choose(lanes, body.position, target.position);
    target.velocity =
        vec_choose(lanes, gather_object_velocity(f->objects, numbers), target.velocity);
    target.radius = choose(lanes, body.radius, target.radius);
    target.share = choose(lanes, splat(1.0f), target.share);
    return target;
}

/* But for its id. */
KERNEL targetw gather_target(const frame *f, int first, intw slot) {
    targetw target;
    gather_motion(f, BANK_START, slot, &target.position, &target.velocity);
    target.radius = column_gather(f, COLUMN_RADIUS, slot);
    target.share = share_of_avoidance(f, first, slot);
    return target;
}

KERNEL void write_entry(const frame *f, GLOBAL float *entry, const targetw *target,
                        intw exact_slot) {
    GLOBAL float *sample = row_at(entry, ENTRY_SAMPLES);
    store_int_row(entry, ENTRY_ID, target->id);
    if (f->params->memory.shares) store_row(entry, ENTRY_SHARE, target->share);
    if (needs_slots(f)) store_int_row(entry, ENTRY_SLOT, exact_slot);
    store_int_row(sample, SAMPLE_STEP, splati(f->params->step));
    store_row(sample, SAMPLE_RADIUS, target->radius);
    store_rows(sample, SAMPLE_POSITION, target->position);
    store_rows(sample, SAMPLE_VELOCITY(DIMENSIONS), target->velocity);
}

/* What it measures is relative, so its errors about itself carry over. */
KERNEL void blur_entry(const sensorw *sensor, GLOBAL float *memory, GLOBAL float *entry,
                       vecw position, SCRATCH const floatw *normals) {
    GLOBAL float *sample = row_at(entry, ENTRY_SAMPLES);
    const vecw at = load_rows(sample, SAMPLE_POSITION);
    const sightingw truth = {vec_sub(at, position), load_rows(sample, SAMPLE_VELOCITY(DIMENSIONS)),
                             load_row(sample, SAMPLE_RADIUS)};
    const sightingw seen = blur_sighting(sensor, normals, truth);
    const vecw error =
        vec_add(vec_sub(seen.offset, truth.offset), load_rows(memory, HEAD_POSITION_ERROR));
    const maskw noisy = is_noisy(sensor);
    store_row(sample, SAMPLE_RADIUS, seen.radius);
    store_rows(sample, SAMPLE_POSITION, vec_choose(noisy, vec_add(at, error), at));
    store_rows(
        sample, SAMPLE_VELOCITY(DIMENSIONS),
        vec_choose(noisy,
                   vec_add(seen.velocity, load_rows(memory, HEAD_VELOCITY_ERROR(DIMENSIONS))),
                   truth.velocity));
}

/* The agent's errors about itself stay as they are until its next sample. */
KERNEL void write_errors(GLOBAL float *memory, const sensorw *sensor,
                         SCRATCH const floatw *normals) {
    FOR_EACH_AXIS (axis) {
        store_row(memory, HEAD_POSITION_ERROR + axis, normals[axis] * sensor->position);
        store_row(memory, HEAD_VELOCITY_ERROR(DIMENSIONS) + axis,
                  normals[DIMENSIONS + axis] * sensor->velocity);
        store_row(memory, HEAD_GOAL_NORMALS(DIMENSIONS) + axis, normals[2 * DIMENSIONS + axis]);
    }
}

/* In short loops, whose rounds the processor can overlap. The agent's own numbers come first. */
KERNEL void add_noise(const frame *f, int first, const sensorw *sensor, int count) {
    enum { GOAL_PAIRS = DIMENSIONS - 1, OWN_NORMALS = 2 * (DIMENSIONS + GOAL_PAIRS) };
    GLOBAL float *memory = tile_memory(f, first);
    SCRATCH floatw *normals = f->workspace + tile_workspace(f).algorithm, *end = normals;
    UNROLL
    for (int nth = 0; nth < DIMENSIONS + GOAL_PAIRS; ++nth, end += 2)
        *end = as_floatw(as_signed(nth < DIMENSIONS
                                       ? noise_bits(sensor, splati(OWN_STATE), nth)
                                       : noise_bits(sensor, splati(OWN_GOAL), nth - DIMENSIONS)));
    for (int entry = 0; entry < count; ++entry) {
        const intw id = load_int_row(entry_at(f, memory, entry), ENTRY_ID);
        UNROLL
        for (int nth = 0; nth < NORMAL_PAIRS; ++nth, end += 2)
            *end = as_floatw(as_signed(noise_bits(sensor, id, nth)));
    }
    int row = 0;
    for (SCRATCH floatw *at = normals; at < end; at += 2) {
        row = fetch_rows_early(f, first, row);
        floatw pair[2];
        random_normals(as_unsigned(as_intw(*at)), pair);
        at[0] = pair[0], at[1] = pair[1];
    }
    write_errors(memory, sensor, normals);
    const vecw position = column_vec(f, COLUMN_POSITION, first);
    for (int entry = 0; entry < count; ++entry) {
        blur_entry(sensor, memory, entry_at(f, memory, entry), position,
                   normals + OWN_NORMALS + (size_t)entry * 2 * NORMAL_PAIRS);
    }
}

/* The lanes that have measured too few to fill the largest memory. */
KERNEL maskw may_have_room(const frame *f, int first) {
    const int entries = f->params->memory.entries;
    if (!entries) return no_lanes();
    return equali(load_int_row(entry_at(f, tile_memory(f, first), entries - 1), ENTRY_ID),
                  splati(NOBODY));
}

/* Of one such lane, which is about to look at its old entries. */
KERNEL void fetch_old_memory_early(const frame *f, int first) {
    if (LANES == 1) return;
    maskw lanes;
    const intw old = old_memory_of(f, first, &lanes);
    lanes &= may_have_room(f, first);
    for (int entry = 0; anyw(lanes) && entry < f->params->memory.entries; ++entry) {
        GLOBAL float *rows = entry_at(f, f->old_memory + lanei(old, some_lane(lanes)), entry);
        fetch_nearer(row_at(rows, ENTRY_ID));
        fetch_nearer(row_at(rows, ENTRY_SAMPLES + SAMPLE_STEP));
    }
}

KERNEL_APART void observe_tile(const frame *f, int first) {
    fetch_columns_early(f, first, COLUMN_MEMORY, COLUMN_MEMORY + 1);
    GLOBAL float *memory = tile_memory(f, first);
    const kitw kit = tile_kit(f, first);
    const intw step = step_of_sample(f, first, &kit);
    const sensorw sensor = tile_sensor(f, first, &kit, step);
    store_int_row(memory, HEAD_STEP, step);

    const selfw self = sense_self(f, first);
    nearest_search search = open_search(f, first, &self);
    const maskw lanes = present_lanes(f, first) & equali(step, splati(f->params->step));
    const int ranks = find_detected(f, first, &search, lanes, &kit);
    const floatw detection_radius = kit_value(&kit, KIT_detection_radius);
    /* Word by word, which costs less than a gather. */
    SCRATCH intw *ids = (SCRATCH intw *)(f->workspace + tile_workspace(f).algorithm);
    for (int place = 0; place < ranks * LANES; place += LANES) {
        UNROLL
        for (int lane = 0; lane < LANES; ++lane)
            ((SCRATCH int *)ids)[place + lane] =
                search.ids[((SCRATCH const uint32_t *)search.found)[place + lane]];
    }
    for (int rank = 0; rank < ranks; ++rank) {
        targetw target = gather_target(f, first, search.found[rank]);
        target.id = ids[rank];
        const maskw objects = world_has_objects(f) ? is_object(search.keys[rank]) : no_lanes();
        if (anyw(objects))
            target = with_objects(
                f, objects, choosei(objects, search.keys[rank] - FIRST_OBJECT, splati(0)), target);
        const maskw found = objects | notw(equali(search.found[rank], search.slot));
        const maskw detected = found & less(vec_square(vec_sub(target.position, self.position)),
                                            detection_square(detection_radius, target.radius));
        target.id = choosei(detected, target.id, splati(NOBODY));
        write_entry(f, entry_at(f, memory, rank), &target,
                    choosei(is_noisy(&sensor) | objects, splati(-1), search.found[rank]));
    }
    for (int rank = ranks; rank < f->params->memory.entries; ++rank)
        store_int_row(entry_at(f, memory, rank), ENTRY_ID, splati(NOBODY));
    fetch_old_memory_early(f, first);
    if (anyw(is_noisy(&sensor)))
        add_noise(f, first, &sensor, ranks);
    else
        for (int row = HEAD_POSITION_ERROR; row < HEAD_ROWS(DIMENSIONS); ++row)
            store_row(memory, row, splat(0.0f));
}

/* On its own only where the host changes the measurements. The avoid stage does it otherwise. */
KERNEL void run_observe(const frame *f) {
    const span tiles = own_tiles(f);
    FOR_EACH (first, tiles) observe_tile(f, first);
}

#endif
