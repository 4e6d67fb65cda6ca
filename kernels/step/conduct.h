/* What an agent prefers, where that is not simply to go straight for its goal, and how a vehicle is
 * kept from going where it was not told to. */
#ifndef THRONG_KERNELS_STEP_CONDUCT_H
#define THRONG_KERNELS_STEP_CONDUCT_H

#include "kernels/avoidance/obstacles.h"
#include "kernels/sensing/believe.h"
#include "kernels/swarming/boids.h"
#include "kernels/vehicles/guidance.h"

/* Slowing for a turn is one of the engine's aids, which a bare algorithm runs without. */
KERNEL vecw guide_vehicle(const frame *f, const kitw *kit, const tripw *trip, const selfw *self,
                          vecw nose, vecw way, floatw rest, vecw preferred) {
    const maskw needs_room = less(splat(0.0f), kit_value(kit, KIT_least_turn_radius));
    const maskw slow_to_stop = less(kit_value(kit, KIT_max_acceleration), splat(UNLIMITED)) |
                               less(splat(0.0f), kit_value(kit, KIT_lag));
    floatw most =
        anyw(slow_to_stop)
            ? choose(slow_to_stop, stopping_speed(kit, vec_length(way) + rest), splat(UNLIMITED))
            : splat(UNLIMITED);
    if (f->params->break_symmetry) most = minw(most, turning_speed(kit, nose, way));
    preferred = vec_choose(has_flag(trip->flags, FLAG_HAS_GOAL),
                           vec_limit(preferred, minw(most, splat(UNLIMITED))), preferred);
    if (!anyw(needs_room)) return preferred;

    const floatw speed = maxw(vec_length(self->velocity), kit_value(kit, KIT_min_speed));
    const maskw runs_out = needs_room & is_under_way(trip) & at_most(rest, splat(0.0f)) &
                           must_run_out(kit, nose, speed, way, trip->goal_radius, f->params->dt);
    vecw onward = vec_scale(nose, trip->pref_speed);
    IN_SPACE(onward.z = preferred.z;)
    /* Such a vehicle cannot return to a goal without a lap, so it rests where it is. */
    const maskw parks = needs_room & has_flag(trip->flags, FLAG_ARRIVED);
    return vec_choose(runs_out, onward, vec_choose(parks, vec_zero(), preferred));
}

/* The share of a velocity that keeps clear of the obstacles, and of neighbours that stand still and
 * do not yield. */
KERNEL floatw clear_share(const selfw *self, const surroundings *seen,
                          const linear_program *program, vecw ahead) {
    const floatw speed = maxw(vec_length(ahead), splat(1e-9f));
    floatw share = splat(1.0f);
    for (int nth = 0; nth < program->hard; ++nth) {
        /* Rounding must not stop one that slides along a wall. */
        const floatw along = vec_dot(program->planes[nth].normal, ahead) + speed * 1e-4f,
                     least = program->planes[nth].offset;
        share = choose(less(along, least), minw(share, least / minw(along, splat(-TINY))), share);
    }
    for (SCRATCH const neighborw *other = seen->neighbors;
         other < seen->neighbors + seen->neighbor_count; ++other) {
        maskw blocks = other->present & at_most(splat(1.0f), other->share) &
                       less(vec_square(other->velocity), self->max_speed * self->max_speed * 0.01f);
        if (!anyw(blocks)) continue;
        const floatw radii = (self->radius + other->radius) * 0.999f,
                     along = vec_dot(other->offset, ahead) / speed;
        const floatw chord = radii * radii - vec_square(other->offset) + along * along;
        blocks &= less(splat(0.0f), minw(along, chord));
        const floatw room = maxw(along - sqrtw(maxw(chord, splat(0.0f))), splat(0.0f));
        share = choose(blocks, minw(share, room / (speed * self->obstacle_horizon)), share);
    }
    return share;
}

/* Avoidance takes an agent to go where it is told. One that can only go along its nose, but can
 * turn on the spot, is slowed until that way is clear too, before and after this step's turn. A
 * trace of the order is left, for it to turn toward. */
KERNEL_APART vecw brake_for_obstacles(const frame *f, int first, selfw self, surroundings seen,
                                      vecw order) {
    const kitw kit = tile_kit(f, first);
    const maskw lanes = seen.lanes & kit_has(&kit, KIT_pivots, true);
    if (!anyw(lanes)) return order;
    const floatw speed = vec_length(order),
                 most_turn = kit_value(&kit, KIT_max_turn_rate) * seen.dt;
    const quatw attitude = tile_attitude(f, first, false);
    const basisw body = basis_of(attitude);
    anglesw turn = angles_toward(to_basis(&body, order));
    turn.pitch = limitw(turn.pitch, most_turn), turn.yaw = limitw(turn.yaw, most_turn);

    self.obstacle_horizon = 2.0f * seen.dt + maxw(speed, vec_length(self.velocity)) /
                                                 kit_value(&kit, KIT_max_acceleration);
    const linear_program program = obstacle_program(&self, &seen);
    const floatw share = minw(clear_share(&self, &seen, &program, vec_scale(body.x, speed)),
                              clear_share(&self, &seen, &program,
                                          vec_scale(nose_of(turned(attitude, turn, 1.0f)), speed)));
    return vec_choose(lanes, vec_scale(order, maxw(share, splat(1e-4f))), order);
}

KERNEL vecw move_with_others(const frame *f, int first, const kitw *kit, const tripw *trip,
                             const selfw *self, vecw onward, vecw way) {
    GLOBAL float *memory = tile_memory(f, first);
    SCRATCH beliefw *seen = (SCRATCH beliefw *)(f->workspace + tile_workspace(f).algorithm);
    const vecw position = believed_position_of(f, first);
    int count = 0;
    for (; !is_past_the_entries(f, memory, count); ++count)
        seen[count] = recall_entry(f, entry_at(f, memory, count), position);

    const maskw lanes = present_lanes(f, first);
    const maskw boids = lanes & kit_has(kit, KIT_behavior, BEHAVIOR_BOIDS),
                formed = lanes & kit_has(kit, KIT_behavior, BEHAVIOR_FORMATION);
    vecw preferred = self->preferred;
    floatw lyapunov = splat(0.0f);
    if (anyw(boids)) {
        const urgew urge = flock(kit, self->velocity,
                                 vec_choose(is_under_way(trip), way, vec_zero()), seen, count);
        const vecw pull = vec_within(urge.pull, 1e18f);
        const vecw heading =
            vec_choose(less(splat(1e-12f), vec_square(pull)), vec_unit(pull), onward);
        /* It slows down as much as it would have to on its own, or it could circle its waypoint. */
        const floatw speed = choose(is_under_way(trip), vec_length(preferred), trip->pref_speed);
        preferred = vec_choose(boids, vec_scale(heading, speed), preferred);
        lyapunov = choose(boids, urge.lyapunov, lyapunov);
    }
    if (anyw(formed)) {
        const urgew urge =
            keep_formation(f, formed, kit, column_ints_at(f, COLUMN_ID, first), seen, count);
        const vecw own = vec_choose(has_flag(trip->flags, FLAG_ARRIVED), vec_zero(), preferred);
        preferred = vec_choose(
            formed, vec_add(own, vec_limit(vec_within(urge.pull, 1e18f), trip->pref_speed)),
            preferred);
        lyapunov = choose(formed, urge.lyapunov, lyapunov);
    }
    storef(column_floats(f, COLUMN_LYAPUNOV) + first, lyapunov);
    return preferred;
}

KERNEL_APART vecw conduct(const frame *f, int first, tripw trip, const selfw *self, vecw way,
                          floatw rest) {
    const kitw kit = tile_kit(f, first);
    const vecw nose = nose_of(tile_attitude(f, first, false));
    vecw preferred = self->preferred;
    if (has_feature(f, FEATURE_VEHICLES))
        preferred = guide_vehicle(f, &kit, &trip, self, nose, way, rest, preferred);
    const maskw cruises =
        kit_has(&kit, KIT_behavior, BEHAVIOR_CRUISE) & notw(has_flag(trip.flags, FLAG_HAS_GOAL));
    preferred = vec_choose(cruises, vec_scale(nose, trip.pref_speed), preferred);
    if (!has_feature(f, FEATURE_FLOCKS)) return preferred;

    selfw guided = *self;
    guided.preferred = preferred;
    const vecw velocity = column_vec(f, COLUMN_VELOCITY, first);
    const vecw onward =
        vec_choose(less(splat(STILL_SQUARE), vec_square(velocity)), vec_unit(velocity), nose);
    return move_with_others(f, first, &kit, &trip, &guided, onward, way);
}

#endif
