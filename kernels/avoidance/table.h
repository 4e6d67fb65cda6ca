/* The algorithms. Each has a name, the prefix of its velocity function, its traits, a summary, and
 * its parameters as P(prefix, name, default, lowest, highest, summary). The first is the default.
 * Shared with the host. */
#ifndef THRONG_KERNELS_AVOIDANCE_TABLE_H
#define THRONG_KERNELS_AVOIDANCE_TABLE_H

#include "kernels/lanes/dialect.h"

enum {
    LOOKS = 1,        /* at neighbours and obstacles */
    PLANAR = 2,       /* has no form in space */
    INERTIAL = 4,     /* keeps a surge from step to step; see forces.h */
    READS_INTENT = 8, /* needs its neighbours' preferred velocities */
    GUARDED = 16,     /* promises no contact; see step/guard.h */
    PARTS = 32,       /* parts agents at one point by its own rule; see motion/parting.h */
    TURNS = 64        /* only ever turns the present velocity; see turn_back_slowly */
};

#define MARGIN(P, prefix, value)                                                                   \
    P(prefix, margin, value, 0, 10, "share by which it widens the summed radii")
#define CONE_MARGINS(P, prefix)                                                                    \
    MARGIN(P, prefix, 0)                                                                           \
    P(prefix, berth, 0.1, 0, 10, "added to that for agents with a goal, under symmetry breaking")

// clang-format off
#define THRONG_ALGORITHMS(X, P)                                                                    \
    X("orca", orca, LOOKS | PARTS,                                                                 \
      "optimal reciprocal collision avoidance (van den Berg et al., 2011)")                        \
    X("none", none, 0, "no avoidance: the preferred velocity, limited to max_speed")               \
    X("vo", vo, LOOKS, "velocity obstacles (Fiorini and Shiller, 1998)")                           \
        CONE_MARGINS(P, vo)                                                                        \
    X("rvo", rvo, LOOKS, "reciprocal velocity obstacles (van den Berg et al., 2008)")              \
        CONE_MARGINS(P, rvo)                                                                       \
    X("hrvo", hrvo, LOOKS, "hybrid reciprocal velocity obstacles (Snape et al., 2011)")            \
        CONE_MARGINS(P, hrvo)                                                                      \
    X("hrvo-library", hrvo_library, LOOKS | PLANAR | READS_INTENT,                                 \
      "HRVO as its authors' library computes it")                                                  \
    X("vector-sharing", vector_sharing, LOOKS | TURNS,                                             \
      "a pair shares what its closest approach lacks (OpenMAS)")                                   \
        MARGIN(P, vector_sharing, 0.2)                                                             \
    X("interval", interval, LOOKS | TURNS, "vector sharing in interval arithmetic (OpenMAS)")      \
        MARGIN(P, interval, 0.3)                                                                   \
        P(interval, position_error, 0.04, 0, 1e3, "either way, as a share of the agent's radius")  \
        P(interval, velocity_error, 0.005, 0, 1e3, "either way, as a share of its max_speed")      \
    X("social-force", social_force, LOOKS | INERTIAL,                                              \
      "exponential repulsion, body force and friction (Helbing et al., 2000)")                     \
        P(social_force, strength, 2000, 0, 1e6, "N of repulsion on touching: A")                   \
        P(social_force, range, 0.08, 1e-3, 1e3, "m over which it falls by e: B")                   \
        P(social_force, stiffness, 1.2e5, 0, 1e7, "N/m of overlap: k")                             \
        P(social_force, friction, 2.4e5, 0, 1e7, "kg/(m s) of sliding friction: kappa")            \
        P(social_force, mass, 80, 0.1, 1e6, "kg")                                                  \
        P(social_force, relaxation_time, 0.5, 1e-3, 1e3, "s to take up the preferred velocity")    \
    X("power-law", power_law, LOOKS | INERTIAL,                                                    \
      "a force from the time to collision (Karamouzas et al., 2014)")                              \
        P(power_law, strength, 1.5, 0, 1e4, "m^2 of the energy for each kilogram: k")              \
        P(power_law, horizon, 3, 1e-3, 1e3, "s over which the energy fades by e: tau0")            \
        P(power_law, relaxation_time, 0.54, 1e-3, 1e3, "s to take up the preferred velocity")      \
        P(power_law, max_acceleration, 20, 0, 1e6, "m/s^2")                                        \
    X("bvc", bvc, LOOKS | GUARDED | PARTS, "buffered Voronoi cells (Zhou et al., 2017)")
// clang-format on

#define NO_ALGORITHM(name, prefix, traits, summary)
#define NO_TUNING(prefix, name, value, low, high, summary)

#define ALGORITHM_ID(name, prefix, traits, summary) ALGORITHM_##prefix,
enum { THRONG_ALGORITHMS(ALGORITHM_ID, NO_TUNING) ALGORITHM_COUNT };
#undef ALGORITHM_ID

#define TUNING_ID(prefix, name, value, low, high, summary) TUNING_##prefix##_##name,
enum { THRONG_ALGORITHMS(NO_ALGORITHM, TUNING_ID) TUNING_COUNT };
#undef TUNING_ID

KERNEL int traits_of(int algorithm) {
#define TRAITS(name, prefix, traits, summary)                                                      \
    if (algorithm == ALGORITHM_##prefix) return traits;
    THRONG_ALGORITHMS(TRAITS, NO_TUNING)
#undef TRAITS
    return LOOKS; /* a user's kernel */
}

#endif
