/* The slices of a step, for algorithms with inertia; see avoidance/forces.h.
 *
 * The avoid stage runs once a slice. All but the last only tell neighbours how far each agent has
 * got, through two banks of motion that take turns. Agents without inertia choose in the last, and
 * until then are taken to keep their velocities. */
#ifndef THRONG_KERNELS_STEP_GLIDE_H
#define THRONG_KERNELS_STEP_GLIDE_H

#include "kernels/avoidance/view.h"
#include "kernels/step/frame.h"

KERNEL bool is_last_slice(const frame *f) {
    return f->plain || f->params->slice == f->params->slices - 1;
}

KERNEL float time_of_slice(const step_params *params) { return params->dt / (float)params->slices; }

/* As the present slice begins. */
KERNEL glidew gather_glide(const frame *f, intw slots) {
    glidew glide;
    gather_motion(f, BANK_GLIDE + (f->params->slice & 1), slots, &glide.moved, &glide.velocity);
    return glide;
}

KERNEL int next_glide_bank(const frame *f) { return BANK_GLIDE + (~f->params->slice & 1); }

KERNEL void store_glide(const frame *f, int first, maskw inertial, glidew glide) {
    const vecw coasted = vec_ahead(glide.moved, glide.velocity, splat(time_of_slice(f->params)));
    store_motion(f, next_glide_bank(f), first, vec_choose(inertial, glide.moved, coasted),
                 glide.velocity);
}

#endif
