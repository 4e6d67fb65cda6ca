/* The route stage: gives each agent that cannot walk straight to its goal a waypoint to steer for.
 * An agent reads only its own columns and the roadmaps. */
#ifndef THRONG_KERNELS_STEP_ROUTE_H
#define THRONG_KERNELS_STEP_ROUTE_H

#include "kernels/motion/symmetry.h"
#include "kernels/routing/follow.h"
#include "kernels/step/move.h"

/* So many times within its patience, an agent looks whether its route still holds. Within so many
 * radii of its waypoint, it looks on every step. */
#define LOOKS_PER_PATIENCE 20
#define NEAR_RADII 2.0f
/* Below this share of its speed, an agent is held up. */
#define HELD_PACE 0.5f

KERNEL routew load_routes(const frame *f, int first) {
    const routew routes = {{loadi(column_ints(f, COLUMN_WAYPOINT) + first)},
                           {loadi(column_ints(f, COLUMN_NEXT) + first)},
                           {loadi(column_ints(f, COLUMN_GATE) + first)},
                           {loadi(column_ints(f, COLUMN_LEVEL) + first)},
                           {loadf(column_floats(f, COLUMN_REST) + first)},
                           loadi(column_ints(f, COLUMN_HIDES_GOAL) + first),
                           loadi(column_ints(f, COLUMN_HIDES_NEXT) + first)};
    return routes;
}

KERNEL void store_routes(const frame *f, int first, const routew *routes) {
    storei(column_ints(f, COLUMN_WAYPOINT) + first, routes->waypoint.wide);
    storei(column_ints(f, COLUMN_NEXT) + first, routes->next.wide);
    storei(column_ints(f, COLUMN_GATE) + first, routes->gate.wide);
    storei(column_ints(f, COLUMN_LEVEL) + first, routes->level.wide);
    storef(column_floats(f, COLUMN_REST) + first, routes->rest.wide);
    storei(column_ints(f, COLUMN_HIDES_GOAL) + first, routes->hides_goal);
    storei(column_ints(f, COLUMN_HIDES_NEXT) + first, routes->hides_next);
}

/* A grazing line may lead into a gap that is too narrow. So an agent that gets nowhere insists on
 * its full width in every other spell. */
KERNEL void set_clearances(const frame *f, int first, const tripw *trip, maskw fresh, maskw beside,
                           travellerw *self) {
    const intw stall = f->params->step - trip->progress_step;
    const floatw spells = to_floatw(stall) * (float)SPELLS / (float)f->params->patience;
    const maskw strict = fresh | has_flag(to_intw(spells), 1);
    const floatw slow = minw(trip->pref_speed, trip->max_speed) * HELD_PACE;
    const maskw held = beside & lessi(splati(0), stall) &
                       less(vec_square(column_vec(f, COLUMN_VELOCITY, first)), slow * slow);
    self->to_keep = self->radius * choose(strict, splat(BODY_CLEARANCE), splat(GRAZING_CLEARANCE));
    self->to_take = choose(held, self->to_keep, self->radius * BODY_CLEARANCE);
}

/* Where the way is measured anew, the change counts neither for nor against progress. */
KERNEL void measure_anew(const frame *f, int first, maskw lanes, floatw metres) {
    storef(column_floats(f, COLUMN_BEST_DISTANCE) + first,
           choose(lanes, metres, column_at(f, COLUMN_BEST_DISTANCE, first)));
}

KERNEL bool is_time_to_look(const step_params *params) {
    return params->step % (params->patience / LOOKS_PER_PATIENCE) == 0;
}

KERNEL void route_tile(const frame *f, int first) {
    const step_params *params = f->params;
    const tripw trip = load_trip(f, first);
    const maskw lanes = filled_lanes(f, first) & is_under_way(&trip);
    const maskw planned =
        params->new_roadmaps ? no_lanes() : lanes & has_flag(trip.flags, FLAG_PLANNED);
    const maskw fresh = lanes & notw(planned);
    routew routes = load_routes(f, first);
    const maskw had_waypoint = is_node(routes.waypoint.wide);
    go_straight(&routes, notw(planned));
    routes.hides_goal = choosei(planned, routes.hides_goal, splati(0));
    routes.hides_next = choosei(planned, routes.hides_next, splati(0));

    travellerw self;
    self.position = column_vec(f, COLUMN_POSITION, first);
    self.goal = trip.target;
    self.radius = column_at(f, COLUMN_RADIUS, first);
    self.goal_radius = trip.goal_radius;
    const vecw way = vec_sub(aim_of(f, routes.waypoint.wide, self.goal), self.position);
    self.reach = self.radius * NEAR_RADII + trip.pref_speed * params->dt;
    const maskw beside =
        is_node(routes.waypoint.wide) & less(vec_square(way), self.reach * self.reach);

    const maskw wayless = lessi(routes.gate.wide, splati(GOAL_IN_SIGHT));
    maskw due = fresh;
    if (is_time_to_look(params)) due |= lanes & notw(wayless);
    if (params->step % params->patience == params->patience - 1)
        due |= equali(routes.gate.wide, splati(NO_WAY_FROM_HERE));

    if (anyw(due | beside)) {
        const atlas maps = open_atlas(f->atlas);
        set_clearances(f, first, &trip, fresh, beside, &self);
        const maskw barred = look_for_goal(&maps, &self, due | beside, &routes);
        const maskw lost = barred & due & notw(sees_waypoint(&maps, &self, barred & due, &routes));
        update_routes(&maps, &self, lost, true, &routes);
        cut_corners(&maps, &self, barred, &routes);

        const maskw has_waypoint = is_node(routes.waypoint.wide);
        const maskw on_path = has_flag(trip.flags, FLAG_HAS_PATH) & is_node(tile_path(f, first));
        const maskw anew =
            ((fresh & had_waypoint) | ((fresh | wayless) & has_waypoint)) & notw(on_path);
        if (anyw(anew)) {
            const vecw new_way = vec_sub(aim_of(f, routes.waypoint.wide, self.goal), self.position);
            measure_anew(f, first, anew, vec_length(new_way) + routes.rest.wide);
        }
        storei(column_ints(f, COLUMN_FLAGS) + first,
               choosei(fresh, trip.flags | FLAG_PLANNED, trip.flags));
    }
    store_routes(f, first, &routes);
}

KERNEL void run_route(const frame *f) {
    for (claim c = start_claims(CLAIM_ROUTE); claim_tiles(f, &c);)
        FOR_EACH (first, c.tiles) route_tile(f, first);
}

#endif
