/* Moving values between lanes and scattered memory. Plain loads beat hardware gathers here. */
#ifndef THRONG_KERNELS_LANES_GATHER_H
#define THRONG_KERNELS_LANES_GATHER_H

KERNEL floatw gatherf(GLOBAL const float *from, intw index) {
    const int_lanes at = {index};
    float_lanes found;
    UNROLL
    for (int lane = 0; lane < LANES; ++lane) found.lane[lane] = from[at.lane[lane]];
    return found.wide;
}

KERNEL intw gatheri(GLOBAL const int *from, intw index) {
    return as_intw(gatherf((GLOBAL const float *)from, index));
}

#ifndef LANES_HAVE_PERMUTE
/* Each lane takes the value of the lane that it names. */
KERNEL floatw permute(floatw value, intw lanes) {
    float_lanes taken;
    UNROLL
    for (int lane = 0; lane < LANES; ++lane) taken.lane[lane] = lanef(value, lanei(lanes, lane));
    return taken.wide;
}
#endif

#ifndef LANES_HAVE_PICK_NEAR
/* window[offset] for offsets below 2 * LANES. Other lanes get some value from the window. */
KERNEL floatw pick_near(GLOBAL const float *window, intw offset) {
    return gatherf(window, offset & (2 * LANES - 1));
}
#endif

#ifndef LANES_HAVE_LOOK_UP
/* list[index] in a private list of `count` entries, with room for 6 * LANES or more. */
KERNEL intw look_up(const int *list, int count, intw index) {
    (void)count;
    int_lanes found = {index};
    UNROLL
    for (int lane = 0; lane < LANES; ++lane) found.lane[lane] = list[found.lane[lane]];
    return found.wide;
}
#endif

#ifndef LANES_HAVE_APPEND
/* Writes first + lane for each kept lane and returns how many. The list needs room for LANES. */
KERNEL int append_lanes(int *list, int first, maskw keep) {
    const uint32_t bits = mask_bits(keep);
    int count = 0;
    UNROLL
    for (int lane = 0; lane < LANES; ++lane) {
        list[count] = first + lane;
        count += (int)(bits >> lane & 1U);
    }
    return count;
}
#endif

/* Four floats that lie together in memory, so that one load a lane fetches them all. */
typedef struct {
    floatw a, b, c, d;
} quadw;

#ifdef LANES_HAVE_QUAD_ROWS
/* Row r holds the quads of lanes r, r + 4, ..., one in each 128 bits. */
KERNEL quadw transpose_quads(quadw rows) {
    const floatw low_ac = interleave_low(rows.a, rows.c), low_bd = interleave_low(rows.b, rows.d);
    const floatw high_ac = interleave_high(rows.a, rows.c);
    const floatw high_bd = interleave_high(rows.b, rows.d);
    const quadw columns = {interleave_low(low_ac, low_bd), interleave_high(low_ac, low_bd),
                           interleave_low(high_ac, high_bd), interleave_high(high_ac, high_bd)};
    return columns;
}

KERNEL quadw gather_quads(GLOBAL const float *quads, intw index) {
    const int_lanes at = {index};
    const quadw rows = {load_quad_row(quads, at.lane), load_quad_row(quads, at.lane + 1),
                        load_quad_row(quads, at.lane + 2), load_quad_row(quads, at.lane + 3)};
    return transpose_quads(rows);
}

KERNEL void store_quads(GLOBAL float *quads, quadw value) {
    const quadw rows = transpose_quads(value);
    store_quad_row(quads, rows.a);
    store_quad_row(quads + 4, rows.b);
    store_quad_row(quads + 8, rows.c);
    store_quad_row(quads + 12, rows.d);
}
#else
typedef struct __attribute__((aligned(16))) {
    float a, b, c, d;
} four_floats;

KERNEL quadw gather_quads(GLOBAL const float *quads, intw index) {
    float_lanes a, b, c, d;
    UNROLL
    for (int lane = 0; lane < LANES; ++lane) {
        const four_floats found = ((GLOBAL const four_floats *)quads)[lanei(index, lane)];
        a.lane[lane] = found.a;
        b.lane[lane] = found.b;
        c.lane[lane] = found.c;
        d.lane[lane] = found.d;
    }
    const quadw result = {a.wide, b.wide, c.wide, d.wide};
    return result;
}

KERNEL void store_quads(GLOBAL float *quads, quadw value) {
    UNROLL
    for (int lane = 0; lane < LANES; ++lane) {
        const four_floats one = {lanef(value.a, lane), lanef(value.b, lane), lanef(value.c, lane),
                                 lanef(value.d, lane)};
        ((GLOBAL four_floats *)quads)[lane] = one;
    }
}
#endif

#endif
