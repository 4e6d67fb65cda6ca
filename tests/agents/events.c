/* Events against a dense table of all pairs, in double precision. */
#include "tests/support/bodies.h"

SUITE(events);

enum { AGENTS = 70, OBJECTS = 5, WAYPOINTS = 6, BODIES = AGENTS + OBJECTS + WAYPOINTS, STEPS = 50 };
#define WARNING_DISTANCE 0.7
/* A pair this near a threshold may be on either side of it. */
#define DOUBT 2e-5

typedef struct {
    int dimensions;
    bool alike;
    throng_world *world;
    shape shapes[BODIES];
    bool solid[BODIES], present[BODIES], owns[AGENTS][WAYPOINTS];
    double detection[AGENTS];

    int flags[AGENTS][BODIES]; /* as the events have left them */
    bool collided[AGENTS], reached[AGENTS][WAYPOINTS];
    throng_event_stats stats;
} scene;

static int place_of(throng_body body) {
    return (int)body.id + (body.kind == THRONG_AGENT    ? 0
                           : body.kind == THRONG_OBJECT ? AGENTS
                                                        : AGENTS + OBJECTS);
}

static void scatter(const scene *s, uint64_t *seed, double reach, double *vector) {
    for (int axis = 0; axis < s->dimensions; ++axis) vector[axis] = uniform(seed, -reach, reach);
}

static const char *draw_hit_box(scene *s, int body, uint64_t *seed) {
    static const char *const names[] = {"sphere", "box", "aabb", "box", "none"};
    shape *own = s->shapes + body;
    s->solid[body] = body % 5 != 4;
    own->upright = body % 5 == 2;
    for (int axis = 0; body % 5 % 4 && axis < 3; ++axis)
        own->half_extents[axis] = uniform(seed, 0.1, 0.57) * own->radius;
    return names[body % 5];
}

static void add_agents(scene *s, uint64_t *seed) {
    throng_agent_def agents[AGENTS];
    for (int i = 0; i < AGENTS; ++i) {
        throng_agent_def *agent = agents + i;
        *agent = throng_default_agent_def();
        scatter(s, seed, s->dimensions == 2 ? 8 : 4, agent->position);
        scatter(s, seed, 5, agent->goal);
        agent->has_goal = s->solid[i] = s->present[i] = true;
        agent->pref_speed = 2;
        agent->goal_radius = 1;
        agent->radius = s->shapes[i].radius = s->alike ? 0.5 : uniform(seed, 0.2, i ? 1 : 4);
        agent->equipment.detection_radius = s->detection[i] = s->alike     ? 2
                                                              : i % 9 == 1 ? INFINITY
                                                                           : uniform(seed, 0.5, 3);
        if (s->alike) continue;
        if (i == 5) agent->radius = s->shapes[i].radius = 30, agent->position[0] = 39;
        if (i % 30 == 10) agent->pref_speed = 100, agent->goal[0] = 400;
        agent->equipment.motion = i % 2 ? "kinematic" : "holonomic";
        agent->equipment.max_turn_rate = 3;
        agent->equipment.hit_box = draw_hit_box(s, i, seed);
        agent->equipment.half_length = s->shapes[i].half_extents[0];
        agent->equipment.half_width = s->shapes[i].half_extents[1];
        agent->equipment.half_height = s->shapes[i].half_extents[2];
        random_attitude(seed, s->dimensions, agent->attitude);
    }
    OK(throng_world_add_agents(s->world, agents, AGENTS, NULL));
}

static void add_scenery(scene *s, uint64_t *seed) {
    for (int body = AGENTS; body < AGENTS + OBJECTS; ++body) {
        throng_object_def object = throng_default_object_def();
        object.radius = s->shapes[body].radius = uniform(seed, 1, 3);
        object.hit_box = draw_hit_box(s, body, seed);
        memcpy(object.half_extents, s->shapes[body].half_extents, sizeof object.half_extents);
        scatter(s, seed, 4, object.start.position);
        scatter(s, seed, 1, object.start.velocity);
        random_attitude(seed, s->dimensions, object.start.attitude);
        object.spin[2] = 1;
        OK(throng_world_add_objects(s->world, &object, 1, NULL));
        s->present[body] = true;
    }
    for (int number = 0; number < WAYPOINTS; ++number) {
        const int body = AGENTS + OBJECTS + number;
        throng_owner owners[AGENTS];
        throng_waypoint_def point = {.radius = s->shapes[body].radius = uniform(seed, 0.5, 2),
                                     .owners = owners};
        scatter(s, seed, 4, point.position);
        for (int i = 0; i < AGENTS; ++i) {
            s->owns[i][number] = !number || i % 7 == number;
            if (number && s->owns[i][number])
                owners[point.owner_count++] = (throng_owner){(throng_agent_id)i, 1};
        }
        OK(throng_world_add_waypoints(s->world, &point, 1, NULL));
        s->solid[body] = s->present[body] = true;
    }
}

static int conditions(const scene *s, int i, int j, double slack) {
    const bool is_waypoint = j >= AGENTS + OBJECTS;
    if (i == j || !s->present[i] || !s->present[j] ||
        (is_waypoint && !s->owns[i][j - AGENTS - OBJECTS]))
        return 0;
    const shape *a = s->shapes + i, *b = s->shapes + j;
    const double distance = distance_of(a->pose.position, b->pose.position) - slack;
    const int detects = distance < s->detection[i] + b->radius + 0.001;
    if (!s->solid[i] || !s->solid[j]) return detects;
    const int meet = shapes_meet(a, b, s->dimensions, slack);
    return is_waypoint
               ? detects | meet << 3
               : detects | (distance - a->radius - b->radius <= WARNING_DISTANCE) << 1 | meet << 2;
}

/* What ends only because a body leaves comes in a second pass, after its last test. */
static void apply(scene *s, const throng_event *event, bool leavers) {
    const int i = (int)event->agent, j = place_of(event->other), bit = 1 << (event->type - 1) % 4;
    const bool begins = event->type < THRONG_DETECTION_END;
    throng_agent_status own, other = {0};
    OK(throng_world_get_statuses(s->world, &event->agent, 1, &own));
    if (j < AGENTS) OK(throng_world_get_statuses(s->world, &event->other.id, 1, &other));
    if (leavers != (!begins && (own.gone || other.gone) && conditions(s, i, j, -DOUBT) & bit))
        return;

    cr_assert_eq(!(s->flags[i][j] & bit), begins, "%d and %d: %s twice", i, j,
                 throng_event_name(event->type));
    s->flags[i][j] ^= bit;
    cr_assert_float_eq(event->distance,
                       distance_of(s->shapes[i].pose.position, s->shapes[j].pose.position),
                       1e-5 + event->distance * 1e-6);
    s->stats.counts[event->type] += 1;
    if (event->type == THRONG_COLLISION) {
        s->stats.unique_collisions += i < j;
        s->stats.collided_agents += !s->collided[i];
        s->collided[i] = true;
    } else if (event->type == THRONG_WAYPOINT_REACHED) {
        s->stats.waypoints_achieved += !s->reached[i][event->other.id];
        s->reached[i][event->other.id] = true;
    }
}

static void compare_with_table(scene *s) {
    for (int i = 0; i < AGENTS; ++i) {
        for (int j = 0; j < BODIES; ++j) {
            const int surely = conditions(s, i, j, -DOUBT), maybe = conditions(s, i, j, DOUBT),
                      found = s->flags[i][j];
            cr_assert((found & surely) == surely && (found & maybe) == found,
                      "%d and %d have %d, not %d", i, j, found, surely);
            if (i == j || j >= AGENTS + OBJECTS || !s->present[i] || !s->present[j]) continue;
            const double distance =
                distance_of(s->shapes[i].pose.position, s->shapes[j].pose.position);
            s->stats.min_separation = fmin(s->stats.min_separation, distance);
            s->stats.max_separation = fmax(s->stats.max_separation, distance);
        }
    }
}

static void check_step(scene *s, const event_list *events, size_t first) {
    for (int body = 0; body < BODIES; ++body) {
        const throng_body_kind kind = body < AGENTS             ? THRONG_AGENT
                                      : body < AGENTS + OBJECTS ? THRONG_OBJECT
                                                                : THRONG_WAYPOINT;
        s->shapes[body].pose =
            pose_of(s->world, kind, (uint64_t)(body - place_of((throng_body){kind, 0})));
    }
    long last = -1;
    for (size_t n = first; n < events->count; ++n) {
        const throng_event *event = events->items + n;
        const long key =
            ((long)event->agent * BODIES + place_of(event->other)) * THRONG_EVENT_TYPES +
            event->type;
        cr_assert(key > last && event->number == n &&
                  fabs(event->time - 0.1 * (double)steps_of(s->world)) < 1e-9);
        last = key;
        apply(s, event, false);
    }
    compare_with_table(s);
    for (size_t n = first; n < events->count; ++n) apply(s, events->items + n, true);
    throng_agent_status statuses[AGENTS];
    OK(throng_world_get_statuses(s->world, NULL, AGENTS, statuses));
    for (int i = 0; i < AGENTS; ++i) s->present[i] = !statuses[i].gone;
}

static uint64_t run_scene(const target *on, int dimensions, bool alike, bool leaving) {
    static scene s;
    s = (scene){.dimensions = dimensions, .alike = alike, .stats.min_separation = INFINITY};
    throng_world_def def = world_def(on);
    def.dimensions = dimensions, def.algorithm = "none", def.leave_on_arrival = leaving;
    OK(throng_world_create(&def, &s.world));
    uint64_t seed = 5, digest = 0;
    add_agents(&s, &seed);
    add_scenery(&s, &seed);
    OK(throng_world_watch_events(s.world, &(throng_events_def){WARNING_DISTANCE, false, 1}));
    event_list events;
    keep_events(s.world, &events);
    for (int step = 0; step < STEPS; ++step) {
        const size_t first = events.count;
        OK(throng_world_step(s.world));
        check_step(&s, &events, first);
    }

    const throng_event_stats stats = throng_world_get_event_stats(s.world);
    for (int type = THRONG_DETECTION; type < THRONG_EVENT_TYPES; ++type)
        cr_expect(stats.counts[type] == s.stats.counts[type] && stats.counts[type] > 10, "%s",
                  throng_event_name(type));
    cr_expect(stats.total == events.count && stats.unique_collisions == s.stats.unique_collisions &&
              stats.collided_agents == s.stats.collided_agents &&
              stats.waypoints_achieved == s.stats.waypoints_achieved);
    cr_expect_float_eq(stats.min_separation, s.stats.min_separation, 1e-5);
    cr_expect_float_eq(stats.max_separation, s.stats.max_separation, 1e-4);
    cr_expect(0 < stats.min_computation && stats.min_computation <= stats.mean_computation &&
              stats.mean_computation <= stats.max_computation);
    if (leaving) cr_expect_gt(metrics_of(s.world).arrived, 5);
    for (size_t n = 0; n < events.count; ++n)
        digest =
            digest * 31 + events.items[n].agent * 8 + (uint64_t)(events.items[n].distance * 0x1p24);
    free(events.items);
    throng_world_destroy(s.world);
    return digest;
}

static void check_everywhere(int dimensions, bool alike, bool leaving) {
    const uint64_t digest = run_scene(NULL, dimensions, alike, leaving);
    FOR_EACH_TARGET (t) {
        target on = *t;
        on.backend.threads = 2;
        cr_expect_eq(run_scene(&on, dimensions, alike, leaving), digest, "%s", t->name);
    }
}

Test(events, agree_with_a_dense_table_for_equal_agents) { check_everywhere(2, true, false); }
Test(events, agree_with_a_dense_table_among_boxes_that_leave) { check_everywhere(2, false, true); }
Test(events, agree_with_a_dense_table_in_space) { check_everywhere(3, false, false); }

static size_t count_of(const event_list *events, throng_event_type type) {
    size_t count = 0;
    for (size_t n = 0; n < events->count; ++n) count += events->items[n].type == type;
    return count;
}

Test(events, a_swept_test_finds_what_passes_within_a_step) {
    for (int swept = 0; swept < 2; ++swept) {
        char text[512];
        snprintf(text, sizeof text,
                 "{'algorithm': 'none', 'dt': 1, 'events': {'swept': %s}, 'agent_defaults': "
                 "{'max_speed': 20},"
                 " 'agents': [{'position': [-5, 0], 'pref_velocity': [10, 0]}, {'position': [0, "
                 "0.9]}, {'position': [0, -1.1]}],"
                 " 'objects': [{'position': [10, 0], 'half_extents': [0.1, 3]}, {'position': [10, "
                 "4], 'half_extents': [3, 3]}]}",
                 swept ? "true" : "false");
        throng_world *world = world_from(text, NULL);
        event_list events;
        keep_events(world, &events);
        OK(throng_world_step_many(world, 3));
        cr_expect(count_of(&events, THRONG_COLLISION) == (swept ? 3U : 0U) &&
                  count_of(&events, THRONG_COLLISION_END) == (swept ? 3U : 0U));
        free(events.items);
        throng_world_destroy(world);
    }
}

Test(events, edits_end_conditions_at_once_and_new_ones_begin_after_a_step) {
    FOR_EACH_TARGET (t) {
        throng_world *world = world_from(
            "{'algorithm': 'none', 'events': {'detections': false, 'warning_distance': 0.1}, "
            "'agent_defaults': {'pref_speed': 0},"
            " 'agents': [{'position': [0, 0]}, {'position': [0.5, 0]}, {'position': [9, 0]}],"
            " 'waypoints': [{'position': [9, 0], 'owners': [2]}]}",
            t);
        event_list events;
        keep_events(world, &events);
        OK(throng_world_step(world));
        cr_expect(events.count == 5 && count_of(&events, THRONG_COLLISION) == 2);
        OK(throng_world_set_state(world, NULL, 3, (const double[]){0, 0, 0.5, 0, 9, 0}, NULL));
        OK(throng_world_set_state(world, (const throng_agent_id[]){1}, 1, (const double[]){9.5, 0},
                                  NULL));
        cr_expect(events.count == 9 && count_of(&events, THRONG_COLLISION_END) == 2);
        OK(throng_world_step(world));
        cr_expect(events.count == 13 && events.items[9].agent == 1 &&
                  events.items[9].other.id == 2);
        OK(throng_world_remove_waypoint(world, 0));
        OK(throng_world_prepare(world));
        cr_expect(events.count == 14 && events.items[13].type == THRONG_WAYPOINT_END);

        OK(throng_world_remove_agents(world, (const throng_agent_id[]){1}, 1));
        cr_expect_eq(events.count, 18);
        throng_agent_id id;
        const throng_agent_def newcomer = drifter(0.5, 0, 0, 0);
        OK(throng_world_add_agents(world, &newcomer, 1, &id));
        OK(throng_world_step_many(world, 2));
        cr_expect(events.count == 22 && events.items[18].other.id == id &&
                  events.items[20].agent == id && id != 1);
        cr_expect_eq(throng_world_get_event_stats(world).collided_agents, 4);
        free(events.items);
        throng_world_destroy(world);
    }
}

static void meddle(void *refusals, throng_world *world, const throng_event *events, size_t) {
    *(int *)refusals +=
        (throng_world_step(world) != THRONG_OK) +
        (throng_world_remove_agents(world, &events->agent, 1) != THRONG_OK) +
        (throng_world_add_obstacles(world, NULL, 0, NULL) != THRONG_OK) +
        (throng_world_remove_obstacles(world, NULL, 0) != THRONG_OK) +
        (throng_world_set_paths(world, NULL, 0, NULL) != THRONG_OK) +
        (throng_world_set_algorithm_parameter(world, "social-force", "range", 0.1) != THRONG_OK);
}

Test(events, a_callback_cannot_change_its_world) {
    throng_world *world =
        world_from("{'agents': [{'position': [0, 0]}, {'position': [2, 0]}]}", NULL);
    int refusals = 0;
    OK(throng_world_set_event_callback(world, meddle, &refusals));
    OK(throng_world_step(world));
    cr_expect(refusals == 6 && steps_of(world) == 1);
    REFUSED(throng_world_watch_events(world, &(throng_events_def){1, false, 1}), "have begun");
    throng_world_destroy(world);
}

Test(events, detections_without_a_limit_are_left_out_of_a_large_swarm_or_refused) {
    throng_world *world;
    OK(build_scenario("crowd", NULL,
                      (const char *[]){"agents", "1001", "events.warning_distance", "0.5", NULL},
                      &world));
    cr_expect(strstr(throng_world_get_warning(world, 0), "detections are left out"));
    OK(throng_world_step(world));
    const throng_event_stats stats = throng_world_get_event_stats(world);
    cr_expect(!stats.detections && !stats.counts[THRONG_DETECTION] && stats.counts[THRONG_WARNING]);
    throng_world_destroy(world);
    REFUSED(build_scenario("crowd", NULL,
                           (const char *[]){"agents", "30000", "events.detections", "true", NULL},
                           &world),
            "detection_radius");
}

static void check_separation_on_shell(int dimensions, double unevenness) {
    enum { COUNT = 501 };
    throng_agent_def agents[COUNT];
    uint64_t seed = 2;
    for (int i = 0; i < COUNT; ++i) {
        double attitude[4];
        agents[i] = drifter(0, 0, 0, 0);
        random_attitude(&seed, dimensions, attitude);
        to_world(attitude, (const double[]){200, 0, 0}, agents[i].position);
        to_world(attitude, (const double[]){0.2 + uniform(&seed, -unevenness, unevenness), 0, 0},
                 agents[i].pref_velocity);
    }
    throng_world_def def = world_def(NULL);
    def.dimensions = dimensions, def.algorithm = "none";
    throng_world *world = make_world(def, agents, COUNT);
    OK(throng_world_watch_events(world, &(throng_events_def){0, false, 0}));
    double furthest = 0;
    for (int step = 0; step < 10; ++step) {
        OK(throng_world_step(world));
        OK(throng_world_get_agents(world, NULL, COUNT, agents));
        for (int pair = 0; pair < COUNT * COUNT; ++pair)
            furthest = fmax(furthest, distance_of(agents[pair / COUNT].position,
                                                  agents[pair % COUNT].position));
        cr_expect_float_eq(throng_world_get_event_stats(world).max_separation, furthest, 1e-9);
    }
    throng_world_destroy(world);
}

Test(events, the_greatest_separation_is_exact_on_a_shell_that_grows) {
    for (int round = 0; round < 4; ++round)
        check_separation_on_shell(2 + round % 2, round < 2 ? 0 : 0.5);
}
