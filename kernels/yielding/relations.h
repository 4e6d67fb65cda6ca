/* Whether two agents are rivals or allies. */
#ifndef THRONG_KERNELS_YIELDING_RELATIONS_H
#define THRONG_KERNELS_YIELDING_RELATIONS_H

#include "kernels/motion/progress.h"
#include "kernels/yielding/shape.h"

/* Below this share of its speed along its way, an agent is held up. */
#define HELD_UP_PACE 0.4f
/* In summed radii: how near a conflict starts, and how far one lasts and an alliance reaches. */
#define MEETING_DISTANCE 1.5f
#define CALLING_DISTANCE 4.0f
/* Cosines. Allies' ways and bearings are more alike than the first, and rivals' less than the
 * second. */
#define ALLIED_COSINE 0.3f
#define RIVAL_COSINE 0.25f
/* Of their speed: how fast two would close for a conflict to start. It lasts until they would part.
 */
#define CLOSING_TO_START 0.5f

typedef struct {
    vecw way, bearing; /* unit vectors: to the point that it steers for, and to its goal */
    floatw radius;
    intw flags;
    maskw under_way, held;
} walkerw;

KERNEL walkerw walker_of(const tripw *trip, vecw position, vecw velocity, vecw aim, floatw radius) {
    walkerw walker;
    walker.way = vec_unit(vec_sub(aim, position));
    walker.bearing = vec_unit(vec_sub(trip->target, position));
    walker.radius = radius;
    walker.flags = trip->flags;
    walker.under_way = is_under_way(trip) & notw(is_idle(trip->flags));
    walker.held =
        less(vec_dot(velocity, walker.way), minw(trip->pref_speed, trip->max_speed) * HELD_UP_PACE);
    return walker;
}

KERNEL maskw is_within_call(const walkerw *own, vecw offset, floatw other_radius) {
    const floatw reach = (own->radius + other_radius) * CALLING_DISTANCE;
    return less(vec_square(offset), reach * reach);
}

typedef struct {
    maskw ally, rival;
    maskw ahead; /* the other, along the agent's way */
    intw lead;   /* see ROW_LEADS */
} relationw;

/* The ways alone would mislead at a door: they meet from either side of it within one crowd, and
 * run side by side in two crowds that a wall parts. So the bearings must say the same. */
KERNEL relationw relation_of(const walkerw *own, const walkerw *other, maskw lanes, vecw offset) {
    lanes &= other->under_way;
    const floatw ways = vec_dot(own->way, other->way),
                 bearings = vec_dot(own->bearing, other->bearing);
    const vecw toward = vec_unit(offset);
    const floatw own_approach = vec_dot(own->way, toward),
                 other_approach = -vec_dot(other->way, toward);
    const floatw closing = own_approach + other_approach;

    const maskw near = less(vec_length(offset), (own->radius + other->radius) * MEETING_DISTANCE);
    const maskw starts = own->held & other->held & near & less(splat(CLOSING_TO_START), closing);
    const intw roles = (own->flags | other->flags) & (FLAG_GOING | FLAG_YIELDING);
    const maskw lasts =
        equali(roles, splati(FLAG_GOING | FLAG_YIELDING)) & less(splat(0.0f), closing);

    relationw is;
    is.ally = lanes & less(splat(ALLIED_COSINE), minw(ways, bearings));
    is.rival = lanes & less(maxw(ways, bearings), splat(RIVAL_COSINE)) & (starts | lasts);
    is.ahead = less(splat(0.0f), own_approach);
    is.lead = to_intw(clampw(other_approach - own_approach, -1.0f, 1.0f) * (float)WHOLE_LEAD);
    return is;
}

#endif
