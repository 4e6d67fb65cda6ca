/* Dispatch over the algorithm table. */
#ifndef THRONG_KERNELS_AVOIDANCE_ALGORITHMS_H
#define THRONG_KERNELS_AVOIDANCE_ALGORITHMS_H

#include "kernels/avoidance/bvc.h"
#include "kernels/avoidance/hrvo.h"
#include "kernels/avoidance/hrvo_library.h"
#include "kernels/avoidance/interval.h"
#include "kernels/avoidance/none.h"
#include "kernels/avoidance/orca.h"
#include "kernels/avoidance/power_law.h"
#include "kernels/avoidance/rvo.h"
#include "kernels/avoidance/social_force.h"
#include "kernels/avoidance/vector_sharing.h"
#include "kernels/avoidance/vo.h"
#include "kernels/step/scope.h"

KERNEL vecw choose_velocity(int algorithm, const selfw *self, const surroundings *seen) {
#define CALL(name, prefix, traits, summary)                                                        \
    if (IN_SCOPE(RULES, 1U << ALGORITHM_##prefix) && algorithm == ALGORITHM_##prefix)              \
        return prefix##_velocity(self, seen);
    THRONG_ALGORITHMS(CALL, NO_TUNING)
#undef CALL
    return vec_zero();
}

#endif
