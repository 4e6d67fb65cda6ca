/* Agents' equipment, attitudes and hit boxes, from their columns. */
#ifndef THRONG_KERNELS_STEP_BODIES_H
#define THRONG_KERNELS_STEP_BODIES_H

#include "kernels/equipment/kit.h"
#include "kernels/objects/body.h"
#include "kernels/step/frame.h"

KERNEL kitw tile_kit(const frame *f, int first) {
    return open_kit(f->kits, column_ints_at(f, COLUMN_KIT, first));
}

KERNEL kitw gather_kits(const frame *f, intw slots) {
    return open_kit(f->kits, column_gather_ints(f, COLUMN_KIT, slots));
}

/* The drive stage leaves new attitudes in the spare bank. */
KERNEL GLOBAL const float *attitude_column(const frame *f, int part, bool after_step) {
    return after_step && has_feature(f, FEATURE_VEHICLES)
               ? spare_floats(f, COLUMN_ATTITUDE + part)
               : column_floats(f, COLUMN_ATTITUDE + part);
}

KERNEL quatw tile_attitude(const frame *f, int first, bool after_step) {
    floatw parts[4];
    UNROLL
    for (int part = 0; part < 4; ++part)
        parts[part] = varies(f, COLUMN_ATTITUDE + part)
                          ? loadf(attitude_column(f, part, after_step) + first)
                          : column_at(f, COLUMN_ATTITUDE + part, first);
    const quatw attitude = {parts[0], parts[1], parts[2], parts[3]};
    return attitude;
}

KERNEL_APART void gather_shape(const frame *f, intw slots, bool after_step, bodyw *body) {
    floatw parts[4];
    for (int part = 0; part < 4; ++part)
        parts[part] = varies(f, COLUMN_ATTITUDE + part)
                          ? gatherf(attitude_column(f, part, after_step), slots)
                          : column_at(f, COLUMN_ATTITUDE + part, 0);
    const quatw attitude = {parts[0], parts[1], parts[2], parts[3]};
    const kitw kit = gather_kits(f, slots);
    body->attitude = attitude;
    body->half_extents = VEC(kit_value(&kit, KIT_half_length), kit_value(&kit, KIT_half_width),
                             kit_value(&kit, KIT_half_height));
    body->hit_box = kit_word(&kit, KIT_hit_box);
    body->mesh = kit_word(&kit, KIT_mesh);
}

KERNEL bodyw ball_at(vecw position, floatw radius) {
    const bodyw ball = {position,
                        {splat(1.0f), splat(0.0f), splat(0.0f), splat(0.0f)},
                        radius,
                        vec_zero(),
                        splati(HIT_SPHERE),
                        splati(0)};
    return ball;
}

KERNEL bodyw gather_body(const frame *f, intw slots, bool after_step) {
    bodyw body = ball_at(after_step ? spare_gather_vec(f, COLUMN_POSITION, slots)
                                    : column_gather_vec(f, COLUMN_POSITION, slots),
                         column_gather(f, COLUMN_RADIUS, slots));
    if (has_feature(f, FEATURE_SHAPES)) gather_shape(f, slots, after_step, &body);
    return body;
}

#endif
