/* From what an agent sees to its velocity: its algorithm's answer, within the limits that hold for
 * all. A tile runs each of its agents' algorithms in turn. */
#ifndef THRONG_KERNELS_STEP_DECIDE_H
#define THRONG_KERNELS_STEP_DECIDE_H

#include "kernels/avoidance/algorithms.h"
#include "kernels/motion/parting.h"
#include "kernels/step/guard.h"

KERNEL maskw lanes_with_trait(const frame *f, int first, int trait) {
    const int algorithms =
        ALGORITHM_COUNT + (has_feature(f, FEATURE_NOTES) ? MOST_CUSTOM_ALGORITHMS : 0);
    maskw lanes = no_lanes();
    for (int algorithm = 0; world_traits(f) & trait && algorithm < algorithms; ++algorithm)
        if (traits_of(rule_of(f->params, algorithm)) & trait)
            lanes |= equali(column_ints_at(f, COLUMN_ALGORITHM, first), splati(algorithm));
    return lanes;
}

KERNEL vecw within_limits(const frame *f, int first, int traits, const selfw *self,
                          const surroundings *seen, intw *flags, vecw velocity) {
    if (!(traits & LOOKS)) return vec_limit(velocity, self->max_speed);
    if (!(traits & PARTS))
        velocity =
            part_from_neighbors(self, seen, traits & TURNS ? WIDELY_PARTED : 1.0f, flags, velocity);
    /* A crowd can press harder than a wall pushes back. */
    if (traits & INERTIAL) velocity = slide_along_obstacles(self, seen, splat(seen->dt), velocity);
    velocity = vec_limit(stop_short_of_obstacles(self, seen, velocity), self->max_speed);
    return traits & GUARDED ? stop_short_of_agents(APART(f), first, self, seen, velocity)
                            : velocity;
}

KERNEL void keep_glide(const frame *f, int first, maskw lanes, glidew glide) {
    if (!is_last_slice(f)) {
        store_glide(f, first, lanes, glide);
        return;
    }
    const vecw surge = vec_ahead(glide.velocity, glide.moved, splat(-1.0f / f->params->dt));
    store_vec(f, COLUMN_SURGE, first,
              vec_choose(lanes & lanes_with_trait(f, first, INERTIAL), surge, vec_zero()));
}

#ifdef USER_KERNELS

/* The host appends the users' files to the program, and then this. */
static vecw run_user_kernel(int number, const selfw *self, const surroundings *seen);

/* A user's kernel has its notes for as long as it runs. What is not finite is passed on, for the
 * move stage to report. */
KERNEL vecw ask_user_kernel(const frame *f, int first, int rule, const selfw *self,
                            surroundings *seen, intw *flags) {
    const intw seats = seats_of(f, first, seen->lanes);
    floatw notes[NOTE_WORDS];
    for (int nth = 0; nth < NOTE_WORDS; ++nth) notes[nth] = splat(0.0f);
    FOR_EACH_LANE (lane, seen->lanes)
        for (int nth = 0; nth < NOTE_WORDS; ++nth)
            ((float *)(notes + nth))[lane] =
                f->notes[(size_t)lanei(seats, lane) * NOTE_WORDS + nth];
    seen->notes = notes;
    const vecw wanted = run_user_kernel(rule - ALGORITHM_COUNT, self, seen);
    FOR_EACH_LANE (lane, seen->lanes)
        for (int nth = 0; nth < NOTE_WORDS; ++nth)
            f->notes[(size_t)lanei(seats, lane) * NOTE_WORDS + nth] = lanef(notes[nth], lane);
    const maskw finite = is_finite(wanted);
    const vecw bounded =
        vec_limit(vec_choose(finite, vec_within(wanted, 1e18f), vec_zero()), self->max_speed);
    return vec_choose(finite, within_limits(f, first, traits_of(rule), self, seen, flags, bounded),
                      wanted);
}

#endif

KERNEL vecw ask_rule(const frame *f, int first, int rule, const selfw *self, surroundings *seen,
                     intw *flags) {
#ifdef USER_KERNELS
    if (rule >= ALGORITHM_COUNT)
        return is_last_slice(f) ? ask_user_kernel(f, first, rule, self, seen, flags) : vec_zero();
#endif
    const int traits = IN_SCOPE(TRAITS, traits_of(rule));
    const vecw chosen = choose_velocity(rule, self, seen);
    return is_last_slice(f) ? within_limits(f, first, traits, self, seen, flags, chosen) : chosen;
}

KERNEL vecw decide(const frame *f, int first, selfw self, surroundings seen, intw *flags) {
    const intw algorithms = column_ints_at(f, COLUMN_ALGORITHM, first);
    const maskw lanes = seen.lanes;
    glidew glide;
    if (world_traits(f) & INERTIAL) glide = gather_glide(f, lane_numbers() + first);
    seen.glide = &glide;

    vecw velocity = vec_zero();
    for (maskw left = lanes; anyw(left); left &= notw(seen.lanes)) {
        const int algorithm = f->plain ? 0 : lanei(algorithms, some_lane(left));
        seen.lanes = f->plain ? left : left & equali(algorithms, splati(algorithm));
        const vecw chosen = ask_rule(f, first, rule_of(f->params, algorithm), &self, &seen, flags);
        velocity = vec_choose(seen.lanes, chosen, velocity);
        if (f->plain) break;
    }
    if (world_traits(f) & INERTIAL) keep_glide(f, first, lanes, glide);
    return velocity;
}

#endif
