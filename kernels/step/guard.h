/* An algorithm that promises no contact cannot overlook anyone. So where more agents are close than
 * it has neighbours, its step is shortened to its share of the gap to each of them. That takes
 * the truth, so it is not for agents whose sensors have limits. */
#ifndef THRONG_KERNELS_STEP_GUARD_H
#define THRONG_KERNELS_STEP_GUARD_H

#include "kernels/step/bodies.h"
#include "kernels/step/sense.h"

/* Of the summed radii. The slack lets an agent slide along one that it touches. */
#define GUARDED_DISTANCE 0.999f

KERNEL maskw may_overlook(const surroundings *seen, intw wanted, floatw close) {
    intw near = splati(0);
    for (int rank = 0; rank < seen->neighbor_count; ++rank) {
        SCRATCH const neighborw *other = seen->neighbors + rank;
        near = choosei(other->present & less(vec_square(other->offset), close * close), near + 1,
                       near);
    }
    return seen->lanes & lessi(splati(0), wanted) & equali(near, wanted);
}

KERNEL_APART vecw stop_short_of_agents(const frame *f, int first, const selfw *self,
                                       const surroundings *seen, vecw velocity) {
    const floatw close = minw(least_sight(self->radius, self->max_speed, f->params), self->sight);
    maskw lanes = may_overlook(seen, column_ints_at(f, COLUMN_MAX_NEIGHBORS, first), close);
    if (has_feature(f, FEATURE_BELIEFS)) {
        const kitw kit = tile_kit(f, first);
        lanes &= kit_has(&kit, KIT_limited, false);
    }
    const vecw move = vec_scale(velocity, splat(seen->dt));
    const point_hash hash = agent_hash(f);

    floatw part = splat(1.0f);
    int slots[BATCH_CAPACITY];
    hash_walk walk = start_walk(&hash, lanes, self->position, close, 0);
    for (int count; (count = next_batch(&hash, &walk, slots)) >= 0;) {
        for (int i = 0; i < count; ++i) {
            const vecw offset = vec_sub(hash_point(&hash, slots[i]), self->position);
            const floatw square = vec_square(offset), toward = vec_dot(move, offset);
            const floatw radii = self->radius + column_of(f, COLUMN_RADIUS, slots[i]);
            const floatw reach =
                minw(radii + (self->max_speed + f->params->largest_speed) * seen->dt, close);
            const maskw nears =
                walk.group & less(square, reach * reach) & less(splat(TINY), toward);
            if (!anyw(nears)) continue;
            const floatw share = share_of_avoidance(f, first, splati(slots[i])),
                         distance = sqrtw(square);
            const floatw room = share * maxw(distance - radii * GUARDED_DISTANCE, splat(0.0f));
            part = choose(nears & less(splat(0.0f), share),
                          minw(part, room * distance / maxw(toward, splat(TINY))), part);
        }
    }
    return vec_scale(velocity, part);
}

#endif
