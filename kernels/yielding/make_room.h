/* What an agent does that has agreed to yield. */
#ifndef THRONG_KERNELS_YIELDING_MAKE_ROOM_H
#define THRONG_KERNELS_YIELDING_MAKE_ROOM_H

#include "kernels/avoidance/view.h"
#include "kernels/motion/progress.h"
#include "kernels/yielding/shape.h"

/* In summed radii: those who wait stand so far apart that another can walk between them. */
#define WAITING_DISTANCE 2.2f
/* Of the preferred speed: away from a neighbour that it touches, and backward when in the way. */
#define SPREADING_PACE 1.0f
#define BACKING_PACE 0.4f
/* The most of the patience that counts as used up. */
#define STALL_WHILE_WAITING 0.9f

KERNEL maskw is_yielding(const tripw *trip) {
    return is_under_way(trip) & has_flag(trip->flags, FLAG_YIELDING);
}

/* Standing still would leave the jam as tight as it is, so the whole crowd that waits loosens. */
KERNEL vecw make_room(const tripw *trip, const selfw *self, const surroundings *seen) {
    const maskw yields = is_yielding(trip);
    if (!anyw(yields)) return self->preferred;
    vecw urge = vec_choose(has_flag(trip->flags, FLAG_IN_THE_WAY),
                           vec_scale(vec_unit(self->preferred), splat(-BACKING_PACE)), vec_zero());
    for (int rank = 0; rank < seen->neighbor_count; ++rank) {
        SCRATCH const neighborw *other = seen->neighbors + rank;
        const floatw apart = vec_length(other->offset) / (self->radius + other->radius);
        const floatw push =
            (WAITING_DISTANCE - apart) * (SPREADING_PACE / (WAITING_DISTANCE - 1.0f));
        urge = vec_choose(other->present & less(splat(0.0f), push),
                          vec_ahead(urge, vec_unit(other->offset), -push), urge);
    }
    return vec_choose(yields, vec_scale(vec_limit(urge, splat(1.0f)), trip->pref_speed),
                      self->preferred);
}

/* Roles take the place of symmetry breaking: those with the right of way would only lose time by
 * turning aside. For those who yield, the clock of their patience stops short of being stuck. */
KERNEL void honor_roles(tripw *trip, const step_params *params) {
    trip->hindrance = choose(has_flag(trip->flags, FLAGS_OF_ROLES), splat(0.0f), trip->hindrance);
    const int now = params->step + 1;
    const int earliest = now - (int)((float)params->patience * STALL_WHILE_WAITING);
    trip->progress_step = choosei(
        is_yielding(trip), maxi(mini(trip->progress_step + 1, splati(now)), splati(earliest)),
        trip->progress_step);
}

#endif
