/* How the links of formations lie in their buffer. Shared with the host.
 *
 * It starts with an int for each of `linked_ids` and one more: the quad at which that agent's links
 * begin. */
#ifndef THRONG_KERNELS_SWARMING_SHAPE_H
#define THRONG_KERNELS_SWARMING_SHAPE_H

enum { LAW_DISTANCE, LAW_OFFSET, LAW_BEARING };

/* Two quads. */
typedef struct {
    float wanted[3]; /* the offset to the other, its direction, or in x the distance */
    float weight;
    int other, law, unused[2];
} link_record;

#endif
