/* Hit boxes, meshes, scripts and names. */
#include "tests/support/bodies.h"

SUITE(objects);

/* Pairs of an agent and an object, each pair far from the others. */
static void check_hit_boxes(const target *on, int dimensions) {
    enum { PAIRS = 1500 };
    static const char *const names[] = {"sphere", "box", "aabb", "box"};
    static shape shapes[PAIRS][2];
    throng_world_def def = world_def(on);
    def.dimensions = dimensions, def.algorithm = "none", def.has_origin = true;
    throng_world *world;
    OK(throng_world_create(&def, &world));
    uint64_t seed = 21;
    for (int pair = 0; pair < PAIRS; ++pair) {
        const int kinds[2] = {pair % 4, pair / 4 % 4}, row = pair / 40;
        for (int side = 0; side < 2; ++side) {
            shape *own = &shapes[pair][side];
            *own = (shape){.pose.position = {10.0 * (pair % 40 - 20), 10.0 * (row - 20)},
                           .upright = kinds[side] == 2};
            for (int axis = 0; axis < dimensions; ++axis) {
                own->pose.position[axis] += uniform(&seed, -1.2, 1.2);
                if (kinds[side]) own->half_extents[axis] = uniform(&seed, 0.05, 1.2);
            }
            own->radius = kinds[side] ? norm_of(own->half_extents) : uniform(&seed, 0.1, 1);
            random_attitude(&seed, dimensions, own->pose.attitude);
        }
        const shape *a = shapes[pair], *b = a + 1;
        throng_agent_def agent = throng_default_agent_def();
        memcpy(agent.position, a->pose.position, sizeof agent.position);
        memcpy(agent.attitude, a->pose.attitude, sizeof agent.attitude);
        agent.radius = a->radius, agent.max_neighbors = 0,
        agent.equipment.hit_box = names[kinds[0]];
        agent.equipment.half_length = a->half_extents[0],
        agent.equipment.half_width = a->half_extents[1],
        agent.equipment.half_height = a->half_extents[2];
        throng_object_def object = {
            .hit_box = names[kinds[1]], .radius = b->radius, .start = b->pose};
        memcpy(object.half_extents, b->half_extents, sizeof object.half_extents);
        OK(throng_world_add_agents(world, &agent, 1, NULL));
        OK(throng_world_add_objects(world, &object, 1, NULL));
    }
    OK(throng_world_watch_events(world, &(throng_events_def){0, false, 0}));
    event_list events;
    keep_events(world, &events);
    OK(throng_world_step(world));

    bool hits[PAIRS] = {0};
    int count = 0, near_misses = 0;
    for (size_t n = 0; n < events.count; ++n)
        hits[events.items[n].agent] |= events.items[n].type == THRONG_COLLISION;
    for (int pair = 0; pair < PAIRS; ++pair) {
        const shape *a = shapes[pair], *b = a + 1;
        cr_assert_eq(shapes_meet(a, b, dimensions, hits[pair] ? 1e-4 : -1e-4), hits[pair],
                     "%s: pair %d", on->name, pair);
        count += hits[pair];
        near_misses +=
            !hits[pair] && distance_of(a->pose.position, b->pose.position) < a->radius + b->radius;
    }
    cr_expect(count > 300 && near_misses > 100, "%d, %d", count, near_misses);
    free(events.items);
    throng_world_destroy(world);
}

Test(objects, hit_boxes_agree_with_clipping_their_edges) {
    FOR_EACH_TARGET (t) {
        check_hit_boxes(t, 2);
        check_hit_boxes(t, 3);
    }
}

Test(objects, agents_go_round_boxes_without_touching_them) {
    throng_entry algorithm;
    for (int i = 0; throng_get_algorithm(i / 2, &algorithm); ++i) {
        if (!throng_algorithm_works_in(i / 2, 2 + i % 2)) continue;
        char text[512];
        snprintf(text, sizeof text,
                 "{'algorithm': '%s', 'dimensions': %d, 'agents': [{'placement': {'type': 'line', "
                 "'count': 1, 'from': [-9, 0, 0]}}],"
                 " 'waypoints': [{'position': [29, 0, 0]}], 'objects': [{'position': [0, 0, 0], "
                 "'half_extents': [2, 6, 6]},"
                 " {'position': [15, 1, 0], 'half_extents': [4, 3, 5], 'heading': 0.5}]}",
                 algorithm.name, 2 + i % 2);
        throng_world *world = world_from(text, NULL);
        const throng_metrics m = run_out(world, 2000);
        cr_expect(m.arrived == 1 &&
                      m.obstacle_collisions == (strcmp(algorithm.name, "none") ? 0 : 2),
                  "%s in %dD", algorithm.name, 2 + i % 2);
        throng_world_destroy(world);
    }
}

Test(objects, an_agent_passes_a_wall_of_boxes_and_leaves_one_that_it_starts_in) {
    static const char *const cases[] = {
        "'placement': {'type': 'line', 'count': 2, 'from': [0, -0.5], 'to': [0, 0.5]}",
        "'placement': {'type': 'line', 'count': 7, 'from': [0, -3], 'to': [0, 3]}",
        "'placement': {'type': 'line', 'count': 2, 'from': [0, -0.9], 'to': [0, 0.9]}",
        "'position': [-7.9, 0]"};
    for (size_t i = 0; i < COUNT(cases); ++i) {
        char text[256];
        snprintf(text, sizeof text,
                 "{'agents': [{'position': [-8, 0], 'goal': [8, 0]}], 'objects': [{%s, "
                 "'half_extents': [0.5, 0.5]}]}",
                 cases[i]);
        throng_world *world = world_from(text, NULL);
        const throng_metrics m = run_out(world, 250);
        cr_expect(m.arrived == 1 && !m.obstacle_collisions, "%s", cases[i]);
        throng_world_destroy(world);
    }
}

Test(objects, those_without_a_hit_box_hide_nobody) {
    throng_world *world = world_from("{'agents': [{'position': [-4, 0], 'goal': [4, 0]}, "
                                     "{'position': [4, 0.1], 'goal': [-4, 0]}],"
                                     " 'objects': [{'placement': {'type': 'ring', 'count': 12, "
                                     "'radius': 1}, 'radius': 20, 'hit_box': 'none'}]}",
                                     NULL);
    const throng_metrics m = run_out(world, 100);
    cr_expect(m.arrived == 2 && !m.collisions);
    size_t count;
    OK(throng_world_get_observations(world, 0, NULL, 0, &count));
    cr_expect_eq(count, 10);
    throng_world_destroy(world);
}

Test(objects, an_agent_gets_out_of_the_way_of_one_that_moves) {
    static const char *const shapes[] = {"'radius': 2", "'half_extents': [2, 1]",
                                         "'hit_box': 'none'"};
    for (size_t i = 0; i < COUNT(shapes); ++i) {
        char text[256];
        snprintf(text, sizeof text,
                 "{'agents': [{'position': [0, 0.2]}], 'objects': [{'position': [-12, 0], "
                 "'velocity': [1, 0], %s}]}",
                 shapes[i]);
        throng_world *world = world_from(text, NULL);
        OK(throng_world_step_many(world, 200));
        cr_expect(!metrics_of(world).obstacle_collisions &&
                      (norm_of(pose_of(world, THRONG_AGENT, 0).position) > 1) == (i < 2),
                  "%s", shapes[i]);
        throng_world_destroy(world);
    }
}

Test(objects, contacts_are_swept_and_those_from_the_start_counted_apart) {
    throng_world *world =
        world_from("{'algorithm': 'none', 'agents': [{'position': [0, 0]}, {'position': [0, 9]}],"
                   " 'objects': [{'position': [-5, 0], 'velocity': [100, 0], 'half_extents': [0.1, "
                   "1]}, {'position': [0, 9]}]}",
                   NULL);
    OK(throng_world_step_many(world, 3));
    const throng_metrics m = metrics_of(world);
    cr_expect(m.obstacle_collisions == 1 && m.initial_obstacle_overlaps == 1 &&
              m.collided_agents == 2);
    throng_world_destroy(world);
}

static void bob(void *context, double time, throng_pose *pose) {
    pose->position[1] += time < *(double *)context ? time * time : NAN;
}

Test(objects, scripts_add_up) {
    throng_world *world = world_from("{'dt': 0.5, 'agents': [{'position': [50, 50]}], 'objects': "
                                     "[{'position': [1, 1], 'velocity': [2, 0], 'spin': 0.5,"
                                     " 'path': [[1, 0, 0], [3, 0, 8]]}]}",
                                     NULL);
    double until = 3;
    throng_object_def scripted = throng_default_object_def();
    scripted.script = bob, scripted.context = &until;
    OK(throng_world_step(world));
    OK(throng_world_add_objects(world, &scripted, 1, NULL));
    OK(throng_world_step_many(world, 3));
    const throng_pose pose = pose_of(world, THRONG_OBJECT, 0);
    cr_expect(distance_of(pose.position, (const double[]){5, 5, 0}) < 1e-12 &&
              distance_of(pose.velocity, (const double[]){2, 4, 0}) < 1e-12);
    cr_expect(fabs(heading_of(&pose) - 1) < 1e-6 &&
              pose_of(world, THRONG_OBJECT, 1).position[1] == 2.25);
    cr_expect_eq(pose_of(world, THRONG_OBJECT, 1).velocity[1], (2.25 - 1) / 0.5);
    cr_expect_eq(throng_world_step_many(world, 5), THRONG_ERROR_BREAKDOWN);
    cr_expect(strstr(throng_last_error(), "object 1, after 7 steps"), "%s", throng_last_error());
    throng_world_destroy(world);
}

Test(objects, orbits_keep_double_precision) {
    throng_world *world;
    OK(build_scenario("earth-orbit", NULL, (const char *[]){NULL}, &world));
    OK(throng_world_step_many(world, 92));
    const throng_pose earth = pose_of(world, THRONG_OBJECT, 0),
                      moon = pose_of(world, THRONG_OBJECT, 1),
                      station = pose_of(world, THRONG_OBJECT, 2);
    const double angle = 7670 / 6.777e6 * 5520;
    cr_expect_lt(distance_of(station.position,
                             (const double[]){6.777e6 * cos(angle), 6.777e6 * sin(angle), 0}),
                 1e-6);
    cr_expect_float_eq(heading_of(&station), atan2(station.velocity[1], station.velocity[0]), 1e-6);
    cr_expect(fabs(norm_of(moon.position) - 3.844e8) < 1e-6 &&
              fabs(atan2(moon.position[2], moon.position[1]) - 5.145 * M_PI / 180) < 1e-12);
    cr_expect_float_eq(heading_of(&earth), 7.292115e-5 * 5520, 1e-6);
    throng_world_destroy(world);
}

Test(objects, bodies_have_names) {
    throng_world *world =
        world_from("{'agent_defaults': {'color': 'red'}, 'agents': [{'name': 'x', 'position': [0, "
                   "0]}, {'placement': {'type': 'ring', 'count': 24}}],"
                   " 'objects': [{'position': [3, 3], 'symbol': 'o'}], 'waypoints': [{'position': "
                   "[1, 1], 'name': 'home'}]}",
                   NULL);
    static const struct {
        throng_body body;
        const char *name;
    } cases[] = {{{THRONG_AGENT, 0}, "x"},
                 {{THRONG_AGENT, 1}, "beta001"},
                 {{THRONG_AGENT, 24}, "alpha002"},
                 {{THRONG_OBJECT, 0}, "object-alpha001"},
                 {{THRONG_WAYPOINT, 0}, "home"}};
    throng_label label;
    for (size_t i = 0; i < COUNT(cases); ++i) {
        OK(throng_world_get_label(world, cases[i].body, &label));
        cr_expect(!strcmp(label.name, cases[i].name) && !label.color == (i > 2) &&
                  !label.symbol == (i != 3));
    }
    REFUSED(throng_world_get_label(world, (throng_body){THRONG_OBJECT, 1}, &label), "no object 1");
    throng_world_destroy(world);
    REFUSED(
        try_text(
            "{'agents': [{'name': 'x', 'position': [0, 0]}, {'name': 'x', 'position': [2, 0]}]}",
            NULL, &world),
        "another agent");
}

/* One thin triangle, 8 long and 2 wide, far from the file's origin. */
static void write_slivers(void) {
    write_file("text.stl",
               "solid s\r\nfacet normal 0 0 1\r\nouter loop\r\nvertex 104 0 0\r\nvertex 96 1 "
               "0\r\nvertex 96 -1 0\r\nendloop\r\nendfacet\r\nendsolid s\r\n");
    const float facet[12] = {0, 0, 1, 104, 0, 0, 96, 1, 0, 96, -1, 0};
    const char header[84] = {'s', 'o', 'l', 'i', 'd', [80] = 1};
    FILE *file = fopen(scratch_path("binary.stl"), "wbe");
    cr_assert(file);
    fwrite(header, sizeof header, 1, file);
    fwrite(facet, sizeof facet, 1, file);
    fwrite(header + 82, 2, 1, file);
    fclose(file);
}

Test(objects, a_mesh_is_detected_by_its_triangles) {
    write_slivers();
    throng_world *world;
    if (try_text("{'agents': [{'position': [0, 0], 'mesh': 'text.stl'}]}", NULL, &world) ==
        THRONG_ERROR_UNAVAILABLE)
        cr_skip_test("built without Assimp");
    throng_world_destroy(world);
    int turn = 0;
    FOR_EACH_TARGET (t) {
        for (int kind = 0; kind < 4; ++kind) {
            const bool space = kind % 2, is_agent = kind / 2;
            char text[1024], body[128];
            snprintf(body, sizeof body,
                     "{'position': [0, 0%s], 'radius': 4.1231056, 'heading': 1.5707963, 'mesh': "
                     "'%s.stl'}",
                     space ? ", 0" : "", turn++ % 3 ? "text" : "binary");
            /* Beyond its tip, beside its waist, and over or in its middle: near enough, and then
             * not. */
            static const double spots[][3] = {{0, 4.9, 0}, {1.4, 0, 0}, {0, -2, 0.9},
                                              {0, 5.1, 0}, {1.6, 0, 0}, {0, -2, 1.1}};
            int used =
                snprintf(text, sizeof text,
                         "{'dimensions': %d, 'algorithm': 'none', 'events': true, "
                         "'agent_defaults': {'detection_radius': 1, 'radius': 0.001}, 'agents': [",
                         2 + space);
            for (size_t i = 0; i < COUNT(spots); ++i)
                used +=
                    snprintf(text + used, sizeof text - (size_t)used,
                             "%s{'placement': {'type': 'line', 'count': 1, 'from': [%g, %g, %g]}}",
                             i ? ", " : "", spots[i][0], spots[i][1], space * spots[i][2]);
            snprintf(text + used, sizeof text - (size_t)used,
                     is_agent ? ", %s]}" : "], 'objects': [%s]}", body);
            world = world_from(text, t);
            event_list events;
            keep_events(world, &events);
            OK(throng_world_step(world));
            for (throng_agent_id id = 0; id < COUNT(spots); ++id) {
                throng_sample sample;
                size_t samples, detections = 0;
                const throng_body meshed = {is_agent ? THRONG_AGENT : THRONG_OBJECT,
                                            is_agent ? COUNT(spots) : 0};
                OK(throng_world_get_samples(world, id, meshed, &sample, 1, &samples));
                for (const throng_event *e = events.items; e < events.items + events.count; ++e)
                    detections += e->type == THRONG_DETECTION && e->agent == id &&
                                  e->other.kind == meshed.kind && e->other.id == meshed.id;
                cr_expect(samples == detections && samples == (id < 3 || (id == 5 && !space)),
                          "%s: kind %d, agent %d", t->name, kind, (int)id);
            }
            free(events.items);
            throng_world_destroy(world);
        }
    }
}

Test(objects, a_bad_mesh_is_refused_by_its_name) {
    static const char *const texts[] = {
        "", "x,y\n1,2\n", "solid s\nendsolid s\n",
        "solid s\nfacet normal 0 0 1\nouter loop\nvertex 1 1 1\nvertex 1 1 1\nvertex 1 1 "
        "1\nendloop\nendfacet\nendsolid\n",
        "solid s\nfacet normal 0 0 1\nouter loop\nvertex nan 0 0\nvertex 1 1 1\nvertex 0 1 "
        "1\nendloop\nendfacet\nendsolid\n"};
    throng_world *world;
    for (size_t i = 0; i < COUNT(texts); ++i) {
        write_file("bad.stl", texts[i]);
        REFUSED(try_text("{'agents': [], 'objects': [{'position': [0, 0], 'mesh': 'bad.stl'}]}",
                         NULL, &world),
                "bad.stl");
    }
    REFUSED(try_text("{'agents': [{'position': [0, 0], 'mesh': 'missing.stl'}]}", NULL, &world),
            "missing.stl");
}
