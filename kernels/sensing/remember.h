/* Completes a memory from that of the last step: the earlier samples of what was just measured, and
 * after those, as many other entries as are young enough and fit.
 *
 * Ids are matched in lanes. What matches is copied word by word, which costs less than gathering
 * rows that few lanes want. */
#ifndef THRONG_KERNELS_SENSING_REMEMBER_H
#define THRONG_KERNELS_SENSING_REMEMBER_H

#include "kernels/sensing/observe.h"

typedef struct {
    GLOBAL float *memory;
    int_lanes old; /* where each lane's old memory starts */
    maskw remembers;
    SCRATCH intw *old_ids, *old_counts;
    int_lanes length;
} merger;

KERNEL GLOBAL int *old_entry(const frame *f, const merger *m, int lane, int entry) {
    return (GLOBAL int *)entry_at(f, f->old_memory + m->old.lane[lane], entry);
}

KERNEL GLOBAL int *new_entry(const frame *f, const merger *m, int lane, int entry) {
    return (GLOBAL int *)entry_at(f, m->memory + lane, entry);
}

KERNEL void copy_rows(GLOBAL int *to, GLOBAL const int *from, int rows) {
    for (int row = 0; row < rows; ++row)
        to[(size_t)row * LINE_WORDS] = from[(size_t)row * LINE_WORDS];
}

/* One row of each old entry. Other lanes are left as they are. */
KERNEL void fetch_old_rows(const frame *f, const merger *m, maskw lanes, int row,
                           SCRATCH intw *values) {
    FOR_EACH_LANE (lane, lanes)
        for (int entry = 0; entry < f->params->memory.entries; ++entry)
            ((SCRATCH int *)(values + entry))[lane] =
                old_entry(f, m, lane, entry)[(size_t)row * LINE_WORDS];
}

/* Counts a new sample, and moves the earlier ones down by one. */
KERNEL void continue_entry(const frame *f, const merger *m, int entry, intw id) {
    const int size = SAMPLE_ROWS(DIMENSIONS), earlier = (f->params->memory.depth - 1) * size;
    const maskw lanes = m->remembers & lessi(splati(NOBODY), id);
    intw count = splati(0);
    for (int old = 0; old < f->params->memory.entries; ++old) {
        const maskw same = lanes & equali(m->old_ids[old], id);
        count = choosei(same, m->old_counts[old], count);
        if (earlier)
            FOR_EACH_LANE (lane, same)
                copy_rows(new_entry(f, m, lane, entry) +
                              (size_t)(ENTRY_SAMPLES + size) * LINE_WORDS,
                          old_entry(f, m, lane, old) + (size_t)ENTRY_SAMPLES * LINE_WORDS, earlier);
    }
    store_int_row(entry_at(f, m->memory, entry), ENTRY_COUNT, count + 1);
}

/* Entries age only when the agent samples, so that it is never blind in between. */
KERNEL void keep_unmeasured(const frame *f, const kitw *kit, intw size, int measured, merger *m) {
    const memory_shape *shape = &f->params->memory;
    const float_lanes oldest = {kit_value(kit, KIT_memory_age) * (1.0001f / f->params->dt)};
    for (int old = 0; old < shape->entries; ++old) {
        const intw id = m->old_ids[old];
        maskw left = m->remembers & lessi(m->length.wide, size) & lessi(splati(NOBODY), id);
        for (int entry = 0; entry < measured; ++entry)
            left &= notw(equali(load_int_row(entry_at(f, m->memory, entry), ENTRY_ID), id));
        FOR_EACH_LANE (lane, left) {
            GLOBAL const int *from = old_entry(f, m, lane, old);
            if ((float)(f->params->step -
                        from[(size_t)(ENTRY_SAMPLES + SAMPLE_STEP) * LINE_WORDS]) >
                oldest.lane[lane])
                continue;
            GLOBAL int *to = new_entry(f, m, lane, m->length.lane[lane]++);
            to[0] = lanei(id, lane);
            if (shape->counts)
                to[(size_t)ENTRY_COUNT * LINE_WORDS] = from[(size_t)ENTRY_COUNT * LINE_WORDS];
            if (f->params->memory.shares)
                to[(size_t)ENTRY_SHARE * LINE_WORDS] = from[(size_t)ENTRY_SHARE * LINE_WORDS];
            if (needs_slots(f)) to[(size_t)ENTRY_SLOT * LINE_WORDS] = -1;
            copy_rows(to + (size_t)ENTRY_SAMPLES * LINE_WORDS,
                      from + (size_t)ENTRY_SAMPLES * LINE_WORDS,
                      shape->depth * SAMPLE_ROWS(DIMENSIONS));
        }
    }
}

KERNEL bool is_written(const frame *f, int row) {
    return row == ENTRY_COUNT   ? f->params->memory.counts
           : row == ENTRY_SHARE ? f->params->memory.shares
                                : row != ENTRY_SLOT;
}

/* Between samples, a memory only follows its agent. A tile's come from two or three old tiles, and
 * for each of those a row is one permute. */
KERNEL void carry_memories(const frame *f, const merger *m, maskw lanes) {
    const memory_shape *shape = &f->params->memory;
    const size_t ahead = (size_t)MEMORY_LEAD * (size_t)shape->rows;
    const intw tiles = m->old.wide & -LANES;
    for (maskw group; anyw(lanes); lanes &= notw(group)) {
        const int tile = lanei(tiles, some_lane(lanes));
        group = lanes & equali(tiles, splati(tile));
        for (int entry = 0; entry < shape->entries; ++entry) {
            GLOBAL float *from = entry_at(f, f->old_memory + tile, entry),
                         *to = entry_at(f, m->memory, entry);
            for (int row = 0; row < ENTRY_SAMPLES + shape->depth * SAMPLE_ROWS(DIMENSIONS); ++row) {
                if (!is_written(f, row)) continue;
                fetch_nearer(row_at(from, row) + ahead);
                fetch_nearer(row_at(to, row) + ahead);
                store_row(to, row,
                          choose(group, permute(load_row(from, row), m->old.wide & (LANES - 1)),
                                 load_row(to, row)));
            }
            if (needs_slots(f))
                store_int_row(to, ENTRY_SLOT,
                              choosei(group, splati(-1), load_int_row(to, ENTRY_SLOT)));
        }
    }
}

KERNEL_APART void merge_memories(const frame *f, int first) {
    merger m;
    m.memory = tile_memory(f, first);
    m.old.wide = old_memory_of(f, first, &m.remembers);
    const maskw waiting =
        m.remembers & lessi(load_int_row(m.memory, HEAD_STEP), splati(f->params->step));
    m.remembers &= notw(waiting);
    m.old_ids = (SCRATCH intw *)(f->workspace + tile_workspace(f).algorithm);
    m.old_counts = m.old_ids + f->params->memory.entries;

    intw length = splati(0);
    int measured = 0;
    for (; !is_past_the_entries(f, m.memory, measured); ++measured) {
        const intw id = load_int_row(entry_at(f, m.memory, measured), ENTRY_ID);
        length = choosei(lessi(splati(NOBODY), id), splati(measured + 1), length);
    }
    m.length.wide = length;
    const kitw kit = tile_kit(f, first);
    const intw size = memory_size_of(f, first, &kit);
    const maskw has_room = m.remembers & lessi(length, size);
    fetch_old_rows(f, &m, f->params->memory.counts ? m.remembers : has_room, ENTRY_ID, m.old_ids);
    if (f->params->memory.counts) {
        fetch_old_rows(f, &m, m.remembers, ENTRY_COUNT, m.old_counts);
        for (int entry = 0; entry < measured; ++entry)
            continue_entry(f, &m, entry, load_int_row(entry_at(f, m.memory, entry), ENTRY_ID));
    }
    if (anyw(has_room)) keep_unmeasured(f, &kit, size, measured, &m);
    carry_memories(f, &m, waiting);
}

KERNEL void remember_tile(const frame *f, int first) {
    if (f->params->memory.counts || anyw(may_have_room(f, first))) merge_memories(f, first);
    storei(column_ints(f, COLUMN_MEMORY) + first, lane_numbers() + (first + 1));
}

#endif
