/* Reading and writing a tile's memories. shape.h has their layout. */
#ifndef THRONG_KERNELS_SENSING_MEMORY_H
#define THRONG_KERNELS_SENSING_MEMORY_H

#include "kernels/sensing/noise.h"
#include "kernels/step/bodies.h"

/* `rows` points at a row of the tile, from which `row` counts. */
KERNEL GLOBAL float *row_at(GLOBAL float *rows, int row) { return rows + (long)row * LINE_WORDS; }
KERNEL floatw load_row(GLOBAL float *rows, int row) { return loadf(row_at(rows, row)); }
KERNEL intw load_int_row(GLOBAL float *rows, int row) { return as_intw(load_row(rows, row)); }
KERNEL void store_row(GLOBAL float *rows, int row, floatw value) {
    storef(row_at(rows, row), value);
}
KERNEL void store_int_row(GLOBAL float *rows, int row, intw value) {
    store_row(rows, row, as_floatw(value));
}

KERNEL vecw load_rows(GLOBAL float *rows, int row) {
    return VEC(load_row(rows, row), load_row(rows, row + 1), load_row(rows, row + 2));
}

KERNEL void store_rows(GLOBAL float *rows, int row, vecw value) {
    FOR_EACH_AXIS (axis) store_row(rows, row + axis, vec_axis(value, axis));
}

KERNEL GLOBAL float *tile_memory(const frame *f, int first) {
    return f->memory + MEMORY_AT(&f->params->memory, first);
}

KERNEL GLOBAL float *entry_at(const frame *f, GLOBAL float *memory, int entry) {
    return row_at(memory, entry_row(&f->params->memory, DIMENSIONS, entry));
}

KERNEL bool needs_slots(const frame *f) { return world_traits(f) & (READS_INTENT | INERTIAL); }

KERNEL sensorw tile_sensor(const frame *f, int first, const kitw *kit, intw step) {
    return open_sensor(kit, tile_attitude(f, first, false), f->params->memory.key,
                       column_ints_at(f, COLUMN_ID, first), step);
}

/* Memories are far larger than any cache. Asking for a later tile's rows all at once would stall,
 * so the longest loop asks for a few in each round. Returns the next row. */
KERNEL int fetch_rows_early(const frame *f, int first, int row) {
    enum { ROWS = 3 };
    if (LANES == 1 || first % LINE_WORDS || row + ROWS > f->params->memory.rows) return row;
    GLOBAL float *rows = row_at(tile_memory(f, first + MEMORY_LEAD), row);
    UNROLL
    for (int nth = 0; nth < ROWS; ++nth) fetch_nearer(row_at(rows, nth));
    return row + ROWS;
}

/* An entry as the agent believes it to be now, having moved on at its last velocity. */
typedef struct {
    intw id;
    vecw offset, velocity;
    floatw radius;
} beliefw;

KERNEL maskw is_object(intw id) { return notw(lessi(id, splati(FIRST_OBJECT))); }
KERNEL maskw is_agent(intw id) {
    return lessi(splati(NOBODY), id) & lessi(id, splati(FIRST_OBJECT));
}

/* The entry's other rows mean nothing, and may hold anything, where its id is negative. */
KERNEL beliefw recall_entry(const frame *f, GLOBAL float *entry, vecw believed_position) {
    GLOBAL float *sample = row_at(entry, ENTRY_SAMPLES);
    beliefw belief;
    belief.id = load_int_row(entry, ENTRY_ID);
    belief.offset = vec_sub(load_rows(sample, SAMPLE_POSITION), believed_position);
    belief.velocity = load_rows(sample, SAMPLE_VELOCITY(DIMENSIONS));
    belief.radius = load_row(sample, SAMPLE_RADIUS);
    const maskw known = lessi(splati(NOBODY), belief.id);
    const intw taken = load_int_row(sample, SAMPLE_STEP);
    const maskw fresh = known & equali(taken, splati(f->params->step));
    if (!anyw(notw(fresh))) return belief;

    const floatw age =
        to_floatw(f->params->step - choosei(known, taken, splati(0))) * f->params->dt;
    belief.velocity = vec_choose(known, belief.velocity, vec_zero());
    belief.offset =
        vec_choose(fresh, belief.offset,
                   vec_choose(known, vec_ahead(belief.offset, belief.velocity, age), vec_zero()));
    belief.radius = choose(known, belief.radius, splat(0.0f));
    return belief;
}

KERNEL vecw believed_position_of(const frame *f, int first) {
    return vec_add(column_vec(f, COLUMN_POSITION, first),
                   load_rows(tile_memory(f, first), HEAD_POSITION_ERROR));
}

KERNEL bool is_past_the_entries(const frame *f, GLOBAL float *memory, int entry) {
    return entry == f->params->memory.entries ||
           !anyw(notw(equali(load_int_row(entry_at(f, memory, entry), ENTRY_ID), splati(NOBODY))));
}

#endif
