/* Completes a memory from that of the last step: the earlier samples of what was just measured, and
 * after those, as many other entries as are young enough and fit. */
#ifndef THRONG_KERNELS_SENSING_REMEMBER_H
#define THRONG_KERNELS_SENSING_REMEMBER_H

#include "kernels/sensing/observe.h"

typedef struct {
    GLOBAL float *memory;
    intw old; /* where the old memory starts */
    maskw remembers;
    SCRATCH intw *ids;
    SCRATCH intw *sources; /* where each entry starts in the old memory, or -1 */
    intw fresh, length;    /* numbers of entries */
} merger;

KERNEL floatw gather_old(const frame *f, intw start, int row) {
    return gatherf(row_at(f->old_memory, row), start);
}

KERNEL void append_entries(const frame *f, merger *m, maskw lanes, intw id, intw source) {
    for (int entry = 0; entry < f->params->memory.entries; ++entry) {
        const maskw here = lanes & equali(m->length, splati(entry));
        m->ids[entry] = choosei(here, id, m->ids[entry]);
        m->sources[entry] = choosei(here, source, m->sources[entry]);
    }
    m->length = choosei(lanes, m->length + 1, m->length);
}

/* Entries age only when the agent samples, so that it is never blind in between. */
KERNEL void match_entries(const frame *f, int first, const kitw *kit, merger *m) {
    const step_params *params = f->params;
    const intw size = memory_size_of(f, first, kit);
    const floatw oldest = kit_value(kit, KIT_memory_age) * (1.0001f / params->dt);
    const intw now = load_int_row(m->memory, HEAD_STEP);
    for (int old = 0; old < params->memory.entries; ++old) {
        const intw source = m->old + entry_row(&params->memory, DIMENSIONS, old) * LINE_WORDS;
        const intw id =
            choosei(m->remembers, as_intw(gather_old(f, source, ENTRY_ID)), splati(NOBODY));
        if (!anyw(notw(equali(id, splati(NOBODY))))) break;
        const maskw known = lessi(splati(NOBODY), id);
        maskw left = known & lessi(m->length, size);
        for (int entry = 0; entry < params->memory.entries; ++entry) {
            const maskw same = known & equali(m->ids[entry], id);
            m->sources[entry] = choosei(same, source, m->sources[entry]);
            left &= notw(same);
        }
        if (!anyw(left)) continue;
        const intw taken =
            choosei(left, as_intw(gather_old(f, source, ENTRY_SAMPLES + SAMPLE_STEP)), now);
        append_entries(f, m, left & at_most(to_floatw(now - taken), oldest), id, source);
    }
}

KERNEL void copy_row(const frame *f, GLOBAL float *entry, int row, maskw lanes, intw source) {
    store_row(entry, row, choose(lanes, gather_old(f, source, row), load_row(entry, row)));
}

KERNEL void complete_entry(const frame *f, const merger *m, int nth) {
    GLOBAL float *entry = entry_at(f, m->memory, nth);
    const maskw had = lessi(splati(-1), m->sources[nth]), fresh = lessi(splati(nth), m->fresh);
    const maskw kept = had & notw(fresh);
    const intw source = maxi(m->sources[nth], splati(0));
    const intw count = choosei(had, as_intw(gather_old(f, source, ENTRY_COUNT)), splati(0));
    store_int_row(entry, ENTRY_COUNT, choosei(fresh, count + 1, count));

    /* A new sample moves the others down by one. */
    const int size = SAMPLE_ROWS(DIMENSIONS);
    const intw earlier = choosei(fresh, source - size * LINE_WORDS, source);
    for (int row = size; row < f->params->memory.depth * size; ++row)
        store_row(entry, ENTRY_SAMPLES + row, gather_old(f, earlier, ENTRY_SAMPLES + row));
    if (!anyw(kept)) return;

    store_int_row(entry, ENTRY_ID, m->ids[nth]);
    if (shares_differ(f)) copy_row(f, entry, ENTRY_SHARE, kept, source);
    if (needs_slots(f))
        store_int_row(entry, ENTRY_SLOT,
                      choosei(kept, splati(-1), load_int_row(entry, ENTRY_SLOT)));
    for (int row = 0; row < size; ++row) copy_row(f, entry, ENTRY_SAMPLES + row, kept, source);
}

KERNEL_APART void remember_tile(const frame *f, int first) {
    const int entries = f->params->memory.entries;
    merger m;
    m.memory = tile_memory(f, first);
    m.old = old_memory_of(f, first, &m.remembers);
    m.ids = (SCRATCH intw *)(f->workspace + tile_workspace(f).algorithm);
    m.sources = m.ids + entries;
    m.fresh = splati(0);
    for (int entry = 0; entry < entries; ++entry) {
        m.ids[entry] = load_int_row(entry_at(f, m.memory, entry), ENTRY_ID);
        m.sources[entry] = splati(-1);
        m.fresh = choosei(lessi(splati(NOBODY), m.ids[entry]), splati(entry + 1), m.fresh);
    }
    m.length = m.fresh;

    const kitw kit = tile_kit(f, first);
    match_entries(f, first, &kit, &m);
    for (int entry = 0; entry < entries && anyw(lessi(splati(entry), m.length)); ++entry)
        complete_entry(f, &m, entry);
    storei(column_ints(f, COLUMN_MEMORY) + first, lane_numbers() + (first + 1));
}

#endif
