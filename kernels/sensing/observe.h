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

/* Nothing is done for an object by its side, and nothing need be for one that has no hit box. */
KERNEL_APART void gather_object_target(const frame *f, maskw lanes, intw numbers, targetw *target) {
    const bodyw body = gather_object(f->objects, numbers, 0);
    target->id = choosei(lanes, numbers + FIRST_OBJECT, target->id);
    target->position = vec_choose(lanes, body.position, target->position);
    target->velocity =
        vec_choose(lanes, gather_object_velocity(f->objects, numbers), target->velocity);
    target->radius = choose(lanes, body.radius, target->radius);
    target->share = choose(lanes, choose(is_solid(&body), splat(1.0f), splat(0.0f)), target->share);
}

KERNEL targetw gather_target(const frame *f, int first, intw found) {
    const intw slot = maxi(found, splati(0));
    const maskw objects = lessi(found, splati(0));
    targetw target;
    target.id = column_gather_ints(f, COLUMN_ID, slot);
    gather_motion(f, BANK_START, slot, &target.position, &target.velocity);
    target.radius = column_gather(f, COLUMN_RADIUS, slot);
    target.share = share_of_avoidance(f, first, slot);
    if (anyw(objects))
        gather_object_target(f, objects, choosei(objects, ~found, splati(0)), &target);
    return target;
}

/* The errors stay as they are until the next sample. */
KERNEL void write_header(GLOBAL float *memory, const sensorw *sensor, intw step) {
    floatw normals[2 * DIMENSIONS];
    draw_normals(sensor, splati(OWN_STATE), DIMENSIONS, normals);
    store_int_row(memory, HEAD_STEP, step);
    store_rows(memory, HEAD_POSITION_ERROR, normal_vec(normals, sensor->position));
    store_rows(memory, HEAD_VELOCITY_ERROR(DIMENSIONS),
               normal_vec(normals + DIMENSIONS, sensor->velocity));
}

KERNEL void write_entry(const frame *f, GLOBAL float *entry, const targetw *target,
                        intw exact_slot) {
    GLOBAL float *sample = row_at(entry, ENTRY_SAMPLES);
    store_int_row(entry, ENTRY_ID, target->id);
    if (shares_differ(f)) store_row(entry, ENTRY_SHARE, target->share);
    if (needs_slots(f)) store_int_row(entry, ENTRY_SLOT, exact_slot);
    store_int_row(sample, SAMPLE_STEP, splati(f->params->step));
    store_row(sample, SAMPLE_RADIUS, target->radius);
    store_rows(sample, SAMPLE_POSITION, target->position);
    store_rows(sample, SAMPLE_VELOCITY(DIMENSIONS), target->velocity);
}

KERNEL_APART void observe_tile(const frame *f, int first) {
    GLOBAL float *memory = tile_memory(f, first);
    const kitw kit = tile_kit(f, first);
    const intw step = step_of_sample(f, first, &kit);
    const sensorw sensor = tile_sensor(f, first, &kit, step);
    write_header(memory, &sensor, step);

    const selfw self = sense_self(f, first);
    nearest_search search = open_search(f, first, &self);
    const maskw lanes = present_lanes(f, first) & equali(step, splati(f->params->step));
    const int ranks = find_detected(f, first, &search, lanes, &kit);
    const floatw detection_radius = kit_value(&kit, KIT_detection_radius);
    const maskw noisy = is_noisy(&sensor);
    for (int rank = 0; rank < ranks; ++rank) {
        const intw found = search.found[rank];
        targetw target = gather_target(f, first, found);
        const sightingw truth = {vec_sub(target.position, self.position), target.velocity,
                                 target.radius};
        const maskw detected =
            notw(equali(found, search.slot)) &
            less(vec_square(truth.offset), detection_square(detection_radius, target.radius));
        if (anyw(noisy & detected)) {
            /* What it measures is relative, so its errors about itself carry over. */
            const sightingw seen = blur_sighting(&sensor, target.id, truth);
            const vecw error =
                vec_add(vec_sub(seen.offset, truth.offset), load_rows(memory, HEAD_POSITION_ERROR));
            target.position = vec_choose(noisy, vec_add(target.position, error), target.position);
            target.velocity = vec_choose(
                noisy, vec_add(seen.velocity, load_rows(memory, HEAD_VELOCITY_ERROR(DIMENSIONS))),
                target.velocity);
            target.radius = seen.radius;
        }
        target.id = choosei(detected, target.id, splati(NOBODY));
        write_entry(f, entry_at(f, memory, rank), &target,
                    choosei(noisy, splati(-1), maxi(found, splati(-1))));
    }
    for (int rank = ranks; rank < f->params->memory.entries; ++rank)
        store_int_row(entry_at(f, memory, rank), ENTRY_ID, splati(NOBODY));
}

/* On its own only where the host changes the measurements. The avoid stage does it otherwise. */
KERNEL void run_observe(const frame *f) {
    const span tiles = own_tiles(f);
    FOR_EACH (first, tiles) observe_tile(f, first);
}

#endif
