/* The agents' columns in the back end's memory, and the host's access to them. */
#ifndef THRONG_ENGINE_WORLD_STORE_H
#define THRONG_ENGINE_WORLD_STORE_H

#include <throng/world.h>

#include "kernels/step/params.h"

typedef union {
    float real;
    int32_t whole;
} word;

/* Sets of columns. */
#define VECTOR_BITS(column) ((column_set)7 << (column))
#define ALL_COLUMNS (UINT64_MAX >> (64 - COLUMN_COUNT))
#define PARAMETER_COLUMNS (ALL_COLUMNS & ~(COLUMN_BIT(COLUMN_ALGORITHM) - 1))

typedef struct {
    size_t capacity;
    size_t bytes;
    word *host[COLUMN_COUNT]; /* the open columns */
    column_set writable;
    bool is_open; /* anything at all */
    /* Of the other buffers. */
    size_t sizes[BUFFER_COUNT];
    void *mapped[BUFFER_COUNT];
    bool mapped_for_writing[BUFFER_COUNT];
} column_store;

/* Makes room for that many agents, and gives memory to the `varying` columns. */
throng_status throng_store_reserve(throng_world *world, size_t count, column_set varying);

/* Sizes the hash table for a new number of agents. */
void throng_store_set_count(throng_world *world, size_t count);

/* Brings columns to the host. They stay there until the next launch. */
throng_status throng_store_open(throng_world *world, column_set columns, bool write);
void throng_store_close(throng_world *world);

/* Makes the spare bank current. */
void throng_store_swap_banks(throng_world *world, column_set columns);

/* Replaces one of the world's buffers with a copy of host memory. */
throng_status throng_store_upload(throng_world *world, int which, const void *data, size_t bytes);

/* Replaces it with zeros, but for its first `kept` bytes. */
throng_status throng_store_resize(throng_world *world, int which, size_t bytes, size_t kept);
/* Brings all of it to the host, as throng_store_open does. */
throng_status throng_store_map(throng_world *world, int which, bool write, void **host);
void throng_store_swap_buffers(throng_world *world, int first, int second);

/* Lays out a hash of up to `capacity` points from `line` on, and returns the line after it. */
uint32_t throng_lay_out_hash(hash_shape *shape, size_t capacity, uint32_t line);
int throng_buckets_for(size_t count);

/* Whole lines for that many words, with room for loads that run past the last. */
uint32_t throng_lines_for(size_t words);
#define LINE_BYTES (LINE_WORDS * sizeof(word))

#endif
