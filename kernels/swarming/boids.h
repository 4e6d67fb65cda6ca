/* Boids (Reynolds, 1987), in OpenMAS's form: a weighted sum that gives only a direction. */
#ifndef THRONG_KERNELS_SWARMING_BOIDS_H
#define THRONG_KERNELS_SWARMING_BOIDS_H

#include "kernels/swarming/formation.h"

/* The value is the mean squared velocity of the neighbours relative to the agent: 0 in a flock that
 * flies as one. */
KERNEL urgew flock(const kitw *kit, vecw velocity, vecw migration, SCRATCH const beliefw *seen,
                   int count) {
    vecw separation = vec_zero(), alignment = vec_zero(), cohesion = vec_zero();
    floatw mates = splat(0.0f), disorder = splat(0.0f);
    for (int nth = 0; nth < count; ++nth) {
        const maskw counts = is_agent(seen[nth].id);
        const vecw relative = vec_sub(seen[nth].velocity, velocity);
        separation =
            vec_choose(counts, vec_sub(separation, vec_unit(seen[nth].offset)), separation);
        alignment = vec_choose(counts, vec_add(alignment, relative), alignment);
        cohesion = vec_choose(counts, vec_add(cohesion, seen[nth].offset), cohesion);
        disorder = choose(counts, disorder + vec_square(relative), disorder);
        mates = choose(counts, mates + 1.0f, mates);
    }
    const floatw each = 1.0f / maxw(mates, splat(1.0f));
    vecw sum = vec_scale(separation, kit_value(kit, KIT_separation_weight));
    sum = vec_ahead(sum, alignment, kit_value(kit, KIT_alignment_weight) * each);
    sum = vec_ahead(sum, cohesion, kit_value(kit, KIT_cohesion_weight) * each);
    const urgew urge = {vec_ahead(sum, migration, kit_value(kit, KIT_migration_weight)),
                        disorder * each, splat(0.0f)};
    return urge;
}

#endif
