/* Formation laws, each the descent of a Lyapunov function of the offsets that an agent sees. */
#ifndef THRONG_KERNELS_SWARMING_FORMATION_H
#define THRONG_KERNELS_SWARMING_FORMATION_H

#include "kernels/sensing/memory.h"
#include "kernels/swarming/shape.h"

typedef struct {
    vecw pull;
    floatw lyapunov;
    floatw stiffness; /* a bound on how fast the pull changes with position */
} urgew;

KERNEL void add_link(urgew *urge, maskw lanes, intw law, vecw wanted, floatw weight, vecw offset) {
    const floatw square = vec_square(offset), length_square = wanted.x * wanted.x;
    /* The cubic law would overflow between agents that are far apart. */
    const floatw excess = clampw(square - length_square, -1e12f, 1e12f);
    const maskw by_distance = equali(law, splati(LAW_DISTANCE));
    const vecw error = vec_choose(equali(law, splati(LAW_OFFSET)), vec_sub(offset, wanted),
                                  vec_ahead(offset, wanted, -vec_dot(offset, wanted)));
    const vecw pull = vec_scale(
        vec_choose(by_distance, vec_scale(vec_within(offset, 1e6f), excess), error), weight);
    const floatw value =
        choose(by_distance, excess * excess * weight, vec_square(vec_within(pull, 1e15f)));
    const floatw stiffness =
        choose(by_distance, 2.0f * length_square + 3.0f * maxw(excess, splat(0.0f)), splat(1.0f));
    urge->pull = vec_choose(lanes, vec_add(urge->pull, pull), urge->pull);
    urge->lyapunov = choose(lanes, urge->lyapunov + value, urge->lyapunov);
    urge->stiffness = choose(lanes, urge->stiffness + stiffness * weight, urge->stiffness);
}

KERNEL void follow_links(const frame *f, intw link, intw end, SCRATCH const beliefw *seen,
                         int count, urgew *urge) {
    for (maskw lanes; anyw(lanes = lessi(link, end)); link += 2) {
        const intw at = choosei(lanes, link, splati(0));
        const quadw wanted = gather_quads(f->links, at), about = gather_quads(f->links, at + 1);
        maskw visible = no_lanes();
        vecw offset = vec_zero();
        for (int nth = 0; nth < count; ++nth) {
            const maskw same = lanes & equali(seen[nth].id, as_intw(about.a));
            offset = vec_choose(same, seen[nth].offset, offset);
            visible |= same;
        }
        add_link(urge, visible, as_intw(about.b), VEC(wanted.a, wanted.b, wanted.c), wanted.d,
                 offset);
    }
}

/* An agent without links keeps one distance from all that it sees. The gain is lowered to half of
 * that at which a step would overshoot, since its neighbours move too. */
KERNEL urgew keep_formation(const frame *f, maskw lanes, const kitw *kit, intw id,
                            SCRATCH const beliefw *seen, int count) {
    urgew urge = {vec_zero(), splat(0.0f), splat(0.0f)};
    const maskw listed = lanes & lessi(id, splati(f->params->linked_ids));
    if (anyw(listed)) {
        const intw at = choosei(listed, id, splati(0));
        const intw link = gatheri((GLOBAL const int *)f->links, at);
        const intw end = choosei(listed, gatheri((GLOBAL const int *)f->links, at + 1), link);
        follow_links(f, link, end, seen, count, &urge);
        lanes &= equali(link, end);
    }
    const vecw distance = vec_along_x(kit_value(kit, KIT_formation_distance));
    for (int nth = 0; nth < count && anyw(lanes); ++nth)
        add_link(&urge, lanes & is_agent(seen[nth].id), splati(LAW_DISTANCE), distance, splat(1.0f),
                 seen[nth].offset);

    const floatw safe = 0.5f / maxw(urge.stiffness * f->params->dt, splat(1e-15f));
    urge.pull = vec_scale(urge.pull, minw(kit_value(kit, KIT_formation_gain), safe));
    return urge;
}

#endif
