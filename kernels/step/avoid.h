/* The avoid stage: each tile steers, senses, chooses a velocity and moves. It is one pass, so that
 * neighbour lists need not leave the cache. New motion goes to the spare bank: nobody sees it until
 * everyone has chosen. */
#ifndef THRONG_KERNELS_STEP_AVOID_H
#define THRONG_KERNELS_STEP_AVOID_H

#include "kernels/motion/steering.h"
#include "kernels/motion/symmetry.h"
#include "kernels/step/conduct.h"
#include "kernels/step/decide.h"
#include "kernels/step/move.h"
#include "kernels/yielding/make_room.h"

KERNEL void fetch_for_advancing(const frame *f, int first) {
    fetch_hash_early(f, first);
    const size_t ahead = 4 * (size_t)slot_ahead(f, first, SEARCH_LEAD);
    for (int part = 0; part < DIMENSIONS - 1; ++part)
        for (int line = 0; line < 4 * LANES; line += LINE_WORDS)
            fetch_early(motion_quads(f, BANK_START, part) + ahead + line);
    fetch_columns_early(f, first, COLUMN_VELOCITY, FIRST_METRIC_COLUMN);
    if (has_feature(f, FEATURE_CONDUCT))
        for (int part = 0; part < 4; ++part)
            if (varies(f, COLUMN_ATTITUDE + part))
                fetch_columns_early(f, first, COLUMN_ATTITUDE + part, COLUMN_ATTITUDE + part + 1);
    for (int column = 0; column < MOTION_COLUMNS; ++column)
        if (varies(f, column))
            fetch_early(spare_floats(f, column) + slot_ahead(f, first, OWN_LEAD));
}

/* Steers an agent, and leaves in `self` what it prefers. */
KERNEL void steer(const frame *f, int first, const tripw *trip, vecw way, floatw rest,
                  const surroundings *seen, selfw *self) {
    const step_params *params = f->params;
    self->preferred = preferred_velocity(trip, way, self->radius, params->dt);
    self->to_go = choose(has_flag(trip->flags, FLAG_HAS_GOAL), vec_length(way), splat(FAR));
    if (has_feature(f, FEATURE_YIELDING)) self->preferred = make_room(trip, self, seen);
    if (has_feature(f, FEATURE_CONDUCT))
        self->preferred = conduct(APART(f), first, *trip, self, way, rest);
    if (!params->break_symmetry) return;

    self->steered = has_flag(trip->flags, FLAG_HAS_GOAL);
    const intw id = column_ints_at(f, COLUMN_ID, first);
    vecw preferred = sidestep(trip, self, vec_length(way) + rest, id, params);
    const maskw turns = lanes_with_trait(f, first, TURNS);
    if (anyw(turns)) {
        const floatw pace = hanging_back(trip, self, seen, id, params);
        preferred =
            vec_choose(turns, vec_scale(turn_back_slowly(trip, self, seen), pace), preferred);
    }
    self->preferred = preferred;
    self->preferred = give_way(trip, self, seen);
}

KERNEL void advance_tile(const frame *f, int first) {
    fetch_for_advancing(f, first);
    const step_params *params = f->params;
    maskw lanes = present_lanes(f, first);
    if (!is_last_slice(f)) lanes &= lanes_with_trait(f, first, INERTIAL);
    if (has_feature(f, FEATURE_IDLING))
        lanes &= notw(is_idle(column_ints_at(f, COLUMN_FLAGS, first)));
    selfw self = sense_self(f, first);
    const surroundings seen = has_feature(f, FEATURE_BELIEFS)
                                  ? believe(APART(f), first, lanes, &self)
                                  : sense(f, first, lanes, &self);

    tripw trip = load_trip(f, first);
    const coursew course = load_course(f, first, &trip);
    const vecw way = way_to(course.place, course.aim);
    const vecw own_way = has_feature(f, FEATURE_BELIEFS) ? believed_way(APART(f), first, way) : way;
    steer(f, first, &trip, own_way, course.rest, &seen, &self);
    const vecw velocity = decide(f, first, self, seen, &trip.flags);
    if (!is_last_slice(f)) return;

    if (params->break_symmetry) trip.hindrance = next_hindrance(&trip, &self, &seen, velocity);
    if (has_feature(f, FEATURE_YIELDING)) honor_roles(&trip, params);
    if (has_feature(f, FEATURE_BELIEFS) && params->most_fences) {
        /* The way round a box can lead away from the goal. */
        const maskw detours =
            is_under_way(&trip) & less(vec_dot(own_way, way), vec_square(way) * 0.99f);
        note_free_walk(&trip, detours, own_way, vec_length(own_way), velocity, self.radius, params);
    }
    if (has_feature(f, FEATURES_OF_ORDERS)) {
        const bool brakes =
            params->break_symmetry && (world_has_obstacles(f) || world_has_objects(f));
        store_spare_vec(f, COLUMN_VELOCITY, first,
                        brakes ? brake_for_obstacles(APART(f), first, self, seen, velocity)
                               : velocity);
        store_trip(f, first, &trip);
    } else {
        move_tile(f, first, lanes, &trip, &course, velocity);
    }
}

KERNEL void run_avoid(const frame *f) {
    /* The counters of the claims last for one launch a step. */
    const bool last = is_last_slice(f);
    const int kind = f->params->border.pass == PASS_BORDER ? CLAIM_AVOID_BORDER : CLAIM_AVOID;
    for (claim c = start_claims(kind); last ? claim_tiles(f, &c) : claim_own_tiles(f, &c);)
        FOR_EACH (first, c.tiles)
            if (is_in_pass(f, first)) advance_tile(f, first);
}

/* The same without the code of features and of other algorithms, whose registers would slow the
 * default one. */
KERNEL void run_avoid_plainly(const frame *f) {
    frame plain = *f;
    plain.plain = true;
    run_avoid(&plain);
}

#endif
