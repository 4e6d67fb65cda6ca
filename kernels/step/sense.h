/* Perfect sensing: fills an algorithm's view from the true state of the world. */
#ifndef THRONG_KERNELS_STEP_SENSE_H
#define THRONG_KERNELS_STEP_SENSE_H

#include "kernels/avoidance/table.h"
#include "kernels/avoidance/view.h"
#include "kernels/hash/nearest.h"
#include "kernels/lanes/random.h"
#include "kernels/motion/steering.h"
#include "kernels/step/course.h"
#include "kernels/step/glide.h"
#include "kernels/step/kept_neighbors.h"
#include "kernels/step/sight.h"

/* A horizon shorter than the step would let an agent pass through what it means to avoid. */
KERNEL selfw sense_self(const frame *f, int first) {
    const floatw dt = splat(f->params->dt);
    selfw self;
    self.position = column_vec(f, COLUMN_POSITION, first);
    self.velocity = column_vec(f, COLUMN_VELOCITY, first);
    self.preferred = vec_zero();
    self.radius = column_at(f, COLUMN_RADIUS, first);
    self.max_speed = column_at(f, COLUMN_MAX_SPEED, first);
    self.horizon = maxw(column_at(f, COLUMN_TIME_HORIZON, first), dt);
    self.obstacle_horizon = maxw(column_at(f, COLUMN_TIME_HORIZON_OBSTACLES, first), dt);
    self.sight = sight_of(column_at(f, COLUMN_NEIGHBOR_DIST, first), self.radius, self.max_speed,
                          self.horizon, f->params);
    self.to_go = splat(0.0f);
    self.offset_error = self.velocity_error = splat(0.0f);
    self.steered = no_lanes();
    return self;
}

/* A point on the unit circle or sphere for each id. */
KERNEL vecw own_direction(const frame *f, intw id) {
    const uintw key = random_key(f->params->seed, STREAM_PARTING);
    const floatw t = random_unit(key, id, splati(0)) * 2.0f - 1.0f;
    vecw direction = vec_turn(vec_turn(vec_along_x(splat(1.0f)), t), t);
    IN_SPACE(direction.z = random_unit(key, id, splati(1)) * 4.0f - 2.0f;)
    IN_SPACE(direction = vec_unit(direction);)
    return direction;
}

/* Agents at one point have no direction to part in, so each is taken to stand a hair away along a
 * direction of its own. Any number of them then move outward at once. */
KERNEL vecw hair_offset(const frame *f, int first, intw other_id, floatw radius) {
    const intw id = column_ints_at(f, COLUMN_ID, first);
    const vecw apart = vec_sub(own_direction(f, other_id), own_direction(f, id));
    const vecw by_order = vec_along_x(choose(lessi(id, other_id), splat(1.0f), splat(-1.0f)));
    return vec_scale(vec_choose(less(splat(TINY), vec_square(apart)), vec_unit(apart), by_order),
                     radius * 1e-6f);
}

KERNEL floatw share_by_responsibility(const frame *f, int first, intw other_slot) {
    if (!f->params->unequal_shares) return splat(0.5f);
    const floatw own = column_at(f, COLUMN_RESPONSIBILITY, first);
    const floatw other = column_gather(f, COLUMN_RESPONSIBILITY, other_slot), both = own + other;
    /* A share of exactly 1 says that the other does nothing, so rounding must not give it. */
    const floatw most = choose(less(splat(0.0f), other), splat(0x1.fffffep-1f), splat(1.0f));
    return choose(less(splat(0.0f), both), minw(own / maxw(both, splat(TINY)), most), splat(0.5f));
}

/* An idle agent does nothing. */
KERNEL floatw share_of_avoidance(const frame *f, int first, intw other_slot) {
    const floatw share = share_by_responsibility(f, first, other_slot);
    if (!has_feature(f, FEATURE_IDLING)) return share;
    return choose(is_idle(flags_of_others(f, other_slot)) & less(splat(0.0f), share), splat(1.0f),
                  share);
}

KERNEL neighborw sense_neighbor(const frame *f, int first, const selfw *self,
                                const nearest_search *search, int rank) {
    const intw slot = search->found[rank];
    neighborw other;
    vecw position;
    gather_motion(f, BANK_START, slot, &position, &other.velocity);
    other.offset = vec_sub(position, self->position);
    other.radius = column_gather(f, COLUMN_RADIUS, slot);
    other.share = share_of_avoidance(f, first, slot);

    const floatw square = vec_square(other.offset);
    other.present = notw(equali(slot, search->slot)) & less(square, search->range * search->range);
    const maskw coincide = other.present & less(square, splat(TINY));
    if (anyw(coincide))
        other.offset = vec_choose(
            coincide, hair_offset(f, first, column_gather_ints(f, COLUMN_ID, slot), self->radius),
            other.offset);
    return other;
}

KERNEL workspace_layout tile_workspace(const frame *f) {
    return lay_out_workspace(DIMENSIONS, f->params->most_neighbors,
                             f->params->obstacles.most_in_range, f->params->most_fences);
}

KERNEL nearest_search open_search(const frame *f, int first, const selfw *self) {
    const workspace_layout at = tile_workspace(f);
    const nearest_search search = {
        self->position,
        lane_numbers() + first,
        mini(column_ints_at(f, COLUMN_MAX_NEIGHBORS, first), splati(f->params->most_neighbors)),
        self->sight,
        column_ints(f, COLUMN_ID),
        (SCRATCH intw *)(f->workspace + at.keys),
        (SCRATCH rankedw *)(f->workspace + at.ranked),
        (SCRATCH intw *)(f->workspace + at.found)};
    return search;
}

/* Returns the number of ranks that the search has found. */
KERNEL int find_neighbors(const frame *f, int first, maskw lanes, const nearest_search *search) {
    /* A little over the last step's reach is nearly always enough. */
    const floatw last = column_at(f, COLUMN_REACH, first);
    floatw reach = choose(less(splat(0.0f), last), last * 1.125f, splat(f->params->typical_reach));
    const point_hash hash = agent_hash(f);
    const int ranks = find_nearest(&hash, search, lanes, &reach);
    storef(column_floats(f, COLUMN_REACH) + first,
           choose(lessi(splati(0), search->wanted), choose(lanes, minw(reach, search->range), last),
                  splat(0.0f)));
    return ranks;
}

KERNEL int find_neighbors_of_slice(const frame *f, int first, maskw lanes,
                                   const nearest_search *search) {
    const bool later = world_traits(f) & INERTIAL && f->params->slice > 0;
    const int kept = later ? restore_neighbors(f, first, lanes, search) : -1;
    if (kept >= 0) return kept;
    const int ranks = find_neighbors(f, first, lanes, search);
    if (world_traits(f) & INERTIAL && !is_last_slice(f))
        keep_neighbors(f, first, lanes, search, ranks);
    return ranks;
}

/* From other agents to the points that they steer for. */
KERNEL vecw way_of(const frame *f, intw slots) {
    return vec_sub(gather_aim(f, slots), column_gather_vec(f, COLUMN_POSITION, slots));
}

/* Their preferred velocities, before symmetry breaking. */
KERNEL vecw intent_of(const frame *f, intw slots) {
    const tripw trip = {.flags = flags_of_others(f, slots),
                        .target = column_gather_vec(f, COLUMN_TARGET, slots),
                        .pref_speed = column_gather(f, COLUMN_PREF_SPEED, slots)};
    return preferred_velocity(&trip, way_of(f, slots), column_gather(f, COLUMN_RADIUS, slots),
                              f->params->dt);
}

KERNEL surroundings empty_surroundings(const frame *f, maskw lanes) {
    const workspace_layout at = tile_workspace(f);
    const surroundings seen = {.lanes = lanes,
                               .dt = f->params->dt,
                               .tuning = f->params->tuning,
                               .neighbors = (SCRATCH neighborw *)(f->workspace + at.neighbors),
                               .intents = (SCRATCH vecw *)(f->workspace + at.intents),
                               .slice_time = time_of_slice(f->params),
                               .glides = (SCRATCH glidew *)(f->workspace + at.glides),
                               .workspace = f->workspace + at.algorithm};
    return seen;
}

KERNEL void look_at_map(const frame *f, const selfw *self, surroundings *seen) {
    if (!world_has_obstacles(f)) return;
    const obstacle_index index = open_obstacles(&f->params->obstacles, f->obstacles);
    const floatw range = OBSTACLE_RANGE(self->radius, self->max_speed, self->obstacle_horizon);
    seen->obstacles = find_obstacles(&index, seen->lanes, self->position, range,
                                     (SCRATCH rankedw *)(f->workspace + tile_workspace(f).ranked));
}

KERNEL surroundings sense(const frame *f, int first, maskw lanes, const selfw *self) {
    const workspace_layout at = tile_workspace(f);
    SCRATCH neighborw *neighbors = (SCRATCH neighborw *)(f->workspace + at.neighbors);
    SCRATCH vecw *intents = (SCRATCH vecw *)(f->workspace + at.intents);
    SCRATCH glidew *glides = (SCRATCH glidew *)(f->workspace + at.glides);
    surroundings seen = empty_surroundings(f, lanes);
    if (!(world_traits(f) & LOOKS)) return seen;

    const nearest_search search = open_search(f, first, self);
    seen.neighbor_count = find_neighbors_of_slice(f, first, lanes, &search);
    for (int rank = 0; rank < seen.neighbor_count; ++rank)
        neighbors[rank] = sense_neighbor(f, first, self, &search, rank);
    for (int rank = 0; world_traits(f) & READS_INTENT && rank < seen.neighbor_count; ++rank)
        intents[rank] = intent_of(f, search.found[rank]);
    for (int rank = 0; world_traits(f) & INERTIAL && rank < seen.neighbor_count; ++rank)
        glides[rank] = gather_glide(f, search.found[rank]);
    look_at_map(f, self, &seen);
    return seen;
}

#endif
