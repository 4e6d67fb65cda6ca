/* Scenario files, agent tables and the examples. */
#include <glob.h>

#include "tests/support/scenarios.h"

SUITE(scenario);

static uint64_t hash_of(const char *source, const char *const *settings) {
    throng_world *world;
    OK(build_scenario(source, NULL, settings, &world));
    const uint64_t hash = run_out(world, 40).state_hash;
    throng_world_destroy(world);
    return hash;
}

static const char listed[] =
    "{\"agents\": [{\"position\": [-1.5, 0], \"goal\": [5, 0.25]},"
    "              {\"position\": [1.5, 0.5], \"goal\": [-5, 0], \"radius\": 0.75}]}";

Test(scenario, a_file_gives_what_the_api_gives) {
    throng_agent_def agents[] = {walker(-1.5, 0, 5, 0.25), walker(1.5, 0.5, -5, 0)};
    agents[1].radius = 0.75;
    agents[0].max_speed = agents[1].max_speed = 2;
    throng_world *world = make_world(world_def(NULL), agents, 2);
    cr_expect_eq(hash_of(write_file("s.json", listed), NULL), run_out(world, 40).state_hash);
    throng_world_destroy(world);
}

Test(scenario, a_table_is_the_same_however_it_was_saved) {
    static const char *const tables[] = {
        "x,y,goal_x,goal_y,radius\n-1.5,0,5,0.25,\n1.5,0.5,-5,0,0.75\n",
        "\xef\xbb\xbfRadius,Goal_Y,GOAL_X,Y,X\r\n0.5,0.25,5,0,-1.5\r\n0.75,0,-5,0.5,1.5",
        "x;y;goal_x;goal_y;radius;\r-1,5;0;5;0,25;0,500;\r1,5;0,5;-5;0;0,75;\r",
        "x\ty\tgoal_x\tgoal_y\tradius\n-1.5\t0\t5\t0.25\t\n1.5\t.5\t-5\t0\t7.5e-1\n",
        ("Two agents, 2 goals\n\n\" x\", y ,goal_x,goal_y,radius\n,,,,\n\"-1,5\",0,+5,\"0,25\", "
         "\n\n"
         "# the large one\n\"1,5\",\"0,5\",-5,0,\"0,75\"\n"),
        "Name,X,Y,Goal X,Goal Y,Radius\nfirst,\u22121.5,0,5,0.25,\nno. 2,1.5,0.5,-5,0,0.75\n",
        "x\u00a0,y,goal_x,goal_y,radius\n\u00a0 -1.5,0,5,0.25,\u00a0\n1.5,0.5,-5,0,0.75\n",
        "x;y;goal_x;goal_y;radius\n-1.500;0;5;0.250;\n1.500;0.500;-5;0;0.750\n",
        "id,x,y,vx,vy,goal_x,goal_y,radius\n0,-1.5,0,0,0,5,0.25,0.5\n1,1.5,0.5,,,-5,0,0.75\n",
    };
    const uint64_t expected = hash_of(write_file("s.json", listed), NULL);
    const char *path = write_file("t.json", "\xef\xbb\xbf{\"agents\": \"a.csv\"}\r\n");
    for (size_t i = 0; i < COUNT(tables); ++i) {
        write_file("a.csv", tables[i]);
        cr_expect_eq(hash_of(path, NULL), expected, "table %zu", i);
    }
}

Test(scenario, a_table_in_3d_has_z_columns) {
    const char *path = write_file("t.json", "{\"agents\": \"a.csv\", \"dimensions\": 3}");
    write_file("a.csv", "z,y,x,goal_x,goal_y,goal_z\n3,2,1,4,5,6\n");
    throng_agent_def agent;
    scenario_agents(path, NULL, &agent);
    cr_expect(agent.position[0] == 1 && agent.position[2] == 3 && agent.goal[2] == 6);
    throng_world *world;
    REFUSED(build_scenario(path, NULL, (const char *[]){"dimensions", "2", NULL}, &world),
            "a.csv:2: z is 3");
    write_file("a.csv", "x,y\n1,2\n");
    REFUSED(build_scenario(path, NULL, NULL, &world), "the columns x, y and z");
}

Test(scenario, a_table_gives_names_and_meshes) {
    const char *path =
        write_file("t.json", "{\"agents\": \"a.csv\", \"waypoints\": "
                             "[{\"position\": [9, 9], \"owners\": [\"7, Zo\u00eb\"]}]}");
    write_file("a.csv", "Name,x,y,Mesh\ntwin,0,0,\n\"7, Zo\u00eb\",2,0,\ntwin,4,0,\n,6,0,\n");
    throng_world *world;
    REFUSED(
        build_scenario(path, NULL, (const char *[]){"waypoints.0.owners.0", "twin", NULL}, &world),
        "more than one agent has the name \"twin\"");
    OK(build_scenario(path, NULL, NULL, &world));
    static const char *const names[] = {"twin", "7, Zo\u00eb", "twin", "delta001"};
    for (size_t i = 0; i < COUNT(names); ++i) {
        throng_label label;
        OK(throng_world_get_label(world, (throng_body){THRONG_AGENT, i}, &label));
        cr_expect_str_eq(label.name, names[i]);
    }
    throng_waypoint_def waypoint;
    OK(throng_world_get_waypoint(world, 0, &waypoint));
    cr_expect_eq(waypoint.owners->agent, 1);
    throng_world_destroy(world);
    if (!THRONG_HAS_MESHES) return;

    /* Beside the table, and not beside the scenario. */
    char *dart = read_file(THRONG_SCENARIO_DIR "/dart.stl");
    write_file("own.stl", dart);
    free(dart);
    const char *table = write_file("a.csv", "x,y,mesh\n0,0,\n2,0,own.stl\n");
    OK(build_scenario(THRONG_SCENARIO_DIR "/head-on.json", NULL,
                      (const char *[]){"agents", table, NULL}, &world));
    for (size_t i = 0, count; i < 2; ++i) {
        const float *triangles;
        OK(throng_world_get_mesh(world, (throng_body){THRONG_AGENT, i}, &triangles, &count));
        cr_expect_eq(count, 4 * i);
    }
    throng_world_destroy(world);
}

Test(scenario, a_bad_table_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {"", "a.csv: no header row"},
        {"1,2\n3,4\n", "a.csv: no header row"},
        {"1,2\nx,y\n3,4\n", "a.csv:1: there are values above the header"},
        {"x,y,raduis\n0,0,1\n", "a.csv:2: unknown column \"raduis\"; did you mean \"radius\"?"},
        {"x,y,X\n", "a.csv:1: column \"X\" appears twice"},
        {"x,y\r\n\r\n1,nan\r\n", "a.csv:3: y must be a finite number"},
        {"x,y\n1,2 m\n", "a.csv:2: y must be a finite number, not \"2 m\""},
        {"x,y\n1,2\n1,5,2,5\n", "a.csv:3: the row has 4 cells"},
        {"x,y,radius\n1,2\n", "a.csv:2: the row has 2 cells"},
        {"x,y\n,2\n", "a.csv:2: x is empty"},
        {"x,y\n1,2\n#N/A,2\n", "a.csv:3: x must be a finite number"},
        {"x,y,radius\n0,0,1\n\n5,0,-1\n", "a.csv:4: radius must be a positive number"},
        {"x,y,max_speed\n0,0,-1\n", "a.csv:2: max_speed"},
        {"x,y,goal_x\n0,0,1\n", "a.csv:2: give both goal_x and goal_y"},
        {"x,y\n1e300,0\n", "a.csv:2: position must be"},
        {"x,y,vx,vy\n0,0,1e9,0\n1e300,0,,\n2e300,0,,\n", "a.csv:2: velocity must be"},
        {"id,x,y\n1,0,0\n", "a.csv:2: id is 1"},
        {"x,y\n\"1,234\",5\n", "a.csv:2: a comma in a number may mark decimals or thousands"},
        {"x;y\n1.234;5\n", "a.csv:2: a point in a number may mark decimals or thousands"},
        {"name,x,y\na,1,2\nTotal,1,2\n", "a.csv:3: the row \"Total\" seems to sum up others"},
        {"name,x,y\nZo\xeb,1,2\n", "a.csv:2: the name is not in UTF-8"},
        {"x,y,mesh\n1,2,no.stl\n", "a.csv:2: mesh: "},
        {"x;y\n1.234;5\n2,5;5\n", "a.csv:3: a number has a comma, and one on line 2 has a point"},
    };
    const char *path = write_file("t.json", "{\"agents\": \"a.csv\"}");
    throng_world *world;
    REFUSED(build_scenario(path, NULL, NULL, &world), "a.csv: No such file");
    for (size_t i = 0; i < COUNT(cases); ++i) {
        write_file("a.csv", cases[i][0]);
        REFUSED(build_scenario(path, NULL, NULL, &world), cases[i][1]);
    }
}

Test(scenario, a_bad_file_is_refused_with_its_place) {
    /* Apostrophes stand for quotes. */
    static const char *const cases[][2] = {
        {"{'agents': [\n{'position': [0, 0]},\n]}", "s.json:3:1: not valid JSON"},
        {"{'agents': [{'position': [NaN, 0]}]}", "s.json:1:29"},
        {"{'agents': [], 'dt': 1, 'dt': 2}", "duplicate"},
        {"[]", "must be a JSON object"},
        {"{}", "\"agents\" must be given"},
        {"{'agents': 5}", "needs a \"generator\""},
        {"{'agents': [], 'obstacle': []}",
         "s.json: unknown key \"obstacle\"; did you mean \"obstacles\"?"},
        {"{'agents': [], 'dimensions': 4}", "from 2 to 3, not 4"},
        {"{'agents': [], 'dt': '0.1'}", "dt must be a number"},
        {"{'agents': [], 'seed': -1}", "seed must be a whole number"},
        {"{'agents': [], 'algorithm': 'orka'}", "s.json: unknown algorithm"},
        {"{'agents': [], 'agent_defaults': {'max_speed': -1}}", "agent_defaults: max_speed"},
        {"{'agents': [{'goal': [0, 0]}]}", "agents[0]: position is missing"},
        {"{'agents': [{'position': [0, 0, 0]}]}", "agents[0]: position must be two numbers"},
        {"{'agents': [{'position': [0, 1e300]}]}", "agents[0]: position must be a finite number"},
        {"{'agents': [{'position': [0, 0]}, {'position': [0, 0], 'radius': -1}]}",
         "s.json: agents[1]: radius"},
        {"{'agents': [{'position': [0, 0], 'max_neighbors': 2.5}]}",
         "max_neighbors must be a whole number"},
        {"{'agents': [{'position': [0, 0], 'goal': [1, 1], 'pref_velocity': [1, 0]}]}", "not both"},
        {"{'agents': [], 'obstacles': [{'polygon': [[0, 0], [1]]}]}", "obstacles[0]: polygon[1]"},
        {"{'agents': [{'position': [1, 1]}], 'obstacles': [{'polygon': [[0, 0], [4, 0], [0, 4]]}]}",
         "s.json: agent 0 at (1, 1) is inside obstacle 0"},
        {"{'generator': 'crowd', 'density': 0}", "density must be a positive number"},
        {"{'generator': 'crowd', 'agents': 1e12}", "memory"},
    };
    for (size_t i = 0; i < COUNT(cases); ++i) {
        char text[256];
        snprintf(text, sizeof text, "%s", cases[i][0]);
        for (char *quote; (quote = strchr(text, '\''));) *quote = '"';
        throng_world *world;
        REFUSED(build_scenario(write_file("s.json", text), NULL, NULL, &world), cases[i][1]);
        cr_expect_null(world);
    }
}

Test(scenario, settings_reach_into_objects_and_lists) {
    const char *path = write_file("s.json", listed);
    throng_world *world;
    throng_agent_def agents[2];
    OK(build_scenario(path, NULL,
                      (const char *[]){"agent_defaults.pref_speed", "3", "agents.1.goal.1", "7",
                                       "duration", "auto", "agents.0.max_speed", "auto",
                                       "algorithm", "none", NULL},
                      &world));
    OK(throng_world_get_agents(world, NULL, 2, agents));
    cr_expect(agents[0].max_speed == 6 && agents[1].goal[1] == 7);
    cr_expect_str_eq(throng_world_get_info(world).algorithm, "none");
    throng_world_destroy(world);
    REFUSED(build_scenario(path, NULL, (const char *[]){"agents.2.radius", "1", NULL}, &world),
            "no place");
}

Test(scenario, crowd_is_the_standard_workload) {
    static throng_agent_def agents[400];
    throng_world *world;
    OK(build_scenario("crowd", NULL, (const char *[]){"agents", "400", "density", "0.25", NULL},
                      &world));
    OK(throng_world_get_agents(world, NULL, 400, agents));
    double jitter = 0, furthest_goal = 0;
    for (int i = 0; i < 400; ++i) {
        const int column = i % 20, row = i / 20;
        jitter = fmax(jitter, fmax(fabs(agents[i].position[0] - (2 * column - 19)),
                                   fabs(agents[i].position[1] - (2 * row - 19))));
        furthest_goal = fmax(furthest_goal, fmax(fabs(agents[i].goal[0]), fabs(agents[i].goal[1])));
    }
    cr_expect(jitter > 0.7 && jitter <= 0.75 && furthest_goal > 19 && furthest_goal <= 20);
    cr_expect(agents->radius == 0.25 && agents->pref_speed == 1.3f && agents->max_speed == 2 &&
              agents->neighbor_dist == 5 && agents->max_neighbors == 10 &&
              agents->time_horizon == 2);
    throng_world_destroy(world);
}

Test(scenario, the_default_duration_covers_the_way_round_an_obstacle) {
    const char *path =
        write_file("s.json", "{\"agents\": [{\"position\": [-1, 0], \"goal\": [1, 0]}],"
                             " \"obstacles\": [{\"polygon\": [[0, -500], [0, 500]]}]}");
    cr_expect_gt(scenario_steps(path, NULL, NULL), 2L * 1000 * 10);
    cr_expect_lt(scenario_steps(path, (const char *[]){"routing", "false", NULL}, NULL), 1000);
}

Test(scenario, the_examples_end_with_all_arrived) {
    glob_t files;
    cr_assert_eq(glob(THRONG_SCENARIO_DIR "/*.{json,scen}", GLOB_BRACE, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; ++i) {
        throng_world *world = NULL;
        /* A build without Assimp cannot read one of them. */
        if (build_scenario(files.gl_pathv[i], NULL, (const char *[]){NULL}, &world) !=
            THRONG_ERROR_UNAVAILABLE)
            expect_all_to_arrive(files.gl_pathv[i], NULL);
        throng_world_destroy(world);
    }
    globfree(&files);
}
