/* The conditions between an agent and another body, and the events where they change.
 *
 * A pair's flags are not stored. They are a function of its two poses, and a step has those of its
 * start and of its end at hand. So there is no table to keep, and a pair costs nothing while it is
 * apart. All flags of a body are down until the end of its first step, and fall when it leaves. */
#ifndef THRONG_KERNELS_EVENTS_CONDITIONS_H
#define THRONG_KERNELS_EVENTS_CONDITIONS_H

#include "kernels/objects/detection.h"
#include "kernels/step/bodies.h"

/* Squared distances between centres, below which a condition holds for spheres. */
typedef struct {
    floatw detection, warning, collision;
} thresholdsw;

KERNEL thresholdsw thresholds_of(const frame *f, floatw detection_radius, floatw own_radius,
                                 floatw other_radius) {
    const floatw radii = own_radius + other_radius,
                 warning = radii + f->params->events.warning_distance;
    const floatw collision = maxw(radii - CONDITION_MARGIN, splat(0.0f));
    /* The next float up, because a warning holds at its very distance. */
    const thresholdsw below = {f->params->events.detections
                                   ? detection_square(detection_radius, other_radius)
                                   : splat(0.0f),
                               as_floatw(as_intw(warning * warning) + 1), collision * collision};
    return below;
}

KERNEL intw bit_where(maskw lanes, int bit) { return choosei(lanes, splati(bit), splati(0)); }

KERNEL maskw collides(const bodyw *self, const bodyw *other, maskw lanes, vecw offset,
                      const thresholdsw *below) {
    lanes &= less(vec_square(offset), below->collision);
    const maskw boxed = lanes & (is_boxed(self) | is_boxed(other));
    return anyw(boxed) ? (lanes & notw(boxed)) | (boxed & hit_boxes_meet(self, other, offset))
                       : lanes;
}

typedef struct {
    maskw lanes;
    intw agent, other;
    floatw detection_radius;
    bodyw self[2], others[2]; /* as the step begins and ends */
    maskw watched;            /* its flags at the start follow from its poses */
    maskw leaves;
    maskw is_ghost[2]; /* the agent, and the other; its own rank reports for it */
} pairw;

KERNEL intw conditions_of(const frame *f, const pairw *pair, int end, const thresholdsw *below) {
    const bodyw *self = pair->self + end, *other = pair->others + end;
    const vecw offset = vec_sub(other->position, self->position);
    const maskw solid = pair->lanes & is_solid(self) & is_solid(other);
    const maskw detected =
        f->params->events.detections
            ? detects(f->meshes, pair->lanes, pair->detection_radius, other, offset)
            : no_lanes();
    return bit_where(detected, DETECTION_BIT) |
           bit_where(solid & less(vec_square(offset), below->warning), WARNING_BIT) |
           bit_where(collides(self, other, solid, offset, below), COLLISION_BIT);
}

/* Whether they collide during the step. Two boxes are tested where their centres are nearest. */
KERNEL_APART maskw collides_on_way(const pairw *pair, const thresholdsw *below) {
    const bodyw *self = pair->self, *other = pair->others;
    const vecw from = vec_sub(other[0].position, self[0].position),
               to = vec_sub(other[1].position, self[1].position);
    const maskw lanes = pair->lanes & is_solid(self) & is_solid(other) &
                        less(segment_square(from, to), below->collision);
    const maskw own_box = lanes & is_boxed(self), other_box = lanes & is_boxed(other);
    maskw hits = lanes & notw(own_box | other_box);
    if (anyw(other_box))
        hits |= other_box & notw(own_box) &
                less(least_distance_to(other, other + 1, self[0].position, self[1].position),
                     self->radius);
    if (anyw(own_box))
        hits |= own_box & notw(other_box) &
                less(least_distance_to(self, self + 1, other[0].position, other[1].position),
                     other->radius);
    if (anyw(own_box & other_box))
        hits |=
            own_box & other_box & hit_boxes_meet(self + 1, other + 1, nearest_on_segment(from, to));
    return hits;
}

/* Appends a record for each lane that has changes. Where they do not fit, it only counts them. */
KERNEL void report_pairs(const frame *f, intw agent, intw other, intw changes, floatw distance) {
    const maskw lanes = lessi(splati(0), changes);
    const int count = count_lanes(lanes);
    if (!count) return;
    const int first = shared_add((GLOBAL int *)f->events, count);
    if (first > MOST_PAIR_RECORDS) shared_add((GLOBAL int *)f->events, -count);
    if (first + count > f->params->events.capacity) return;
    GLOBAL pair_record *record = (GLOBAL pair_record *)f->events + 1 + first;
    if (count == LANES) {
        const quadw all = {as_floatw(agent), as_floatw(other), as_floatw(changes), distance};
        store_quads((GLOBAL float *)record, all);
        return;
    }
    FOR_EACH_LANE (lane, lanes) {
        const pair_record one = {lanei(agent, lane), lanei(other, lane), lanei(changes, lane),
                                 lanef(distance, lane)};
        *record++ = one;
    }
}

/* Returns the changes. `touch` is the bit that a collision has for this kind of pair. */
KERNEL intw changes_of(const frame *f, const pairw *pair, int touch) {
    const thresholdsw below =
        thresholds_of(f, pair->detection_radius, pair->self->radius, pair->others->radius);
    const intw before = choosei(pair->watched, conditions_of(f, pair, 0, &below), splati(0));
    const intw after = f->params->surveying ? before : conditions_of(f, pair, 1, &below);
    intw began = after & ~before, ended = choosei(pair->leaves, before | after, before & ~after);
    if (f->params->events.swept && !f->params->surveying) {
        const intw passing =
            bit_where(collides_on_way(pair, &below), COLLISION_BIT) & ~(before | after);
        began |= passing;
        ended |= passing;
    }
    const intw changes = began | ended << CONDITIONS;
    if (touch == COLLISION_BIT) return changes;
    const int both = 1 + (1 << CONDITIONS);
    return (changes & DETECTION_BIT * both) |
           (changes & COLLISION_BIT * both) * (touch / COLLISION_BIT);
}

KERNEL_APART void judge_pairs(const frame *f, const pairw *pair, int touch, bool for_both) {
    const intw changes = changes_of(f, pair, touch);
    const floatw distance = vec_length(vec_sub(pair->others[1].position, pair->self[1].position));
    report_pairs(f, pair->agent, pair->other, choosei(pair->is_ghost[0], splati(0), changes),
                 distance);
    if (for_both)
        report_pairs(f, pair->other, pair->agent, choosei(pair->is_ghost[1], splati(0), changes),
                     distance);
}

#endif
